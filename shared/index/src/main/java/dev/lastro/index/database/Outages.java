package dev.lastro.index.database;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.TransactionTimedOutException;

/** Tells PostgreSQL being away from one statement going wrong. */
public final class Outages {

    /** SQLSTATE prefixes: connection, authorisation, no such database, resources, shutdown, I/O, and read-only. */
    private static final List<String> OUTAGE_STATES = List.of("08", "28", "3D", "53", "57P", "58", "25006", "25P03");

    private static final Set<String> TIMEOUT_STATES = Set.of("57014", "55P03");
    private static final String DATA_EXCEPTION = "22";

    /** Why a server that answers can yet take no write. A managed one turns read-only when its disk is full. */
    private static final Map<String, String> REFUSALS = Map.of(
            "53100", "PostgreSQL's disk is full",
            "53200", "PostgreSQL is out of memory",
            "53300", "PostgreSQL has no connection to spare",
            "58030", "PostgreSQL cannot read or write its disk",
            "25006", "PostgreSQL is read-only");

    /** What pgvector, or the server, says on meeting a damaged part of an HNSW index. */
    private static final Pattern INDEX_DAMAGE =
            Pattern.compile("different halfvec dimensions \\d+ and|cannot load deleted element|hnsw");

    private Outages() {}

    /** Names the cause if the server refused the statement for want of something that its operator can supply. */
    public static Optional<String> refusal(Throwable failure) {
        return sqlCauses(failure)
                .map(cause -> REFUSALS.get(String.valueOf(cause.getSQLState())))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Whether the server met corrupt data, or found itself in a state that cannot be. */
    public static boolean isCorruption(Throwable failure) {
        return isVectorIndexDamage(failure)
                || sqlCauses(failure)
                        .anyMatch(cause -> String.valueOf(cause.getSQLState()).startsWith("XX"));
    }

    public static boolean isVectorIndexDamage(Throwable failure) {
        // A batch's own exception quotes the statement, and with it the document.
        return sqlCauses(failure)
                .filter(cause -> !(cause instanceof BatchUpdateException))
                .anyMatch(cause ->
                        INDEX_DAMAGE.matcher(String.valueOf(cause.getMessage())).find());
    }

    public static boolean isDatabaseFailure(Throwable failure) {
        return failure instanceof DataAccessException
                || failure instanceof TransactionException
                || causes(failure).anyMatch(SQLException.class::isInstance);
    }

    public static boolean isOutage(Throwable failure) {
        List<SQLException> reported = sqlCauses(failure).toList();
        if (reported.isEmpty()) {
            return failure instanceof DataAccessResourceFailureException;
        }
        return reported.stream().anyMatch(Outages::meansOutage);
    }

    /** Whether a bound value was one that PostgreSQL cannot represent. */
    public static boolean isBadValue(Throwable failure) {
        return sqlCauses(failure)
                .anyMatch(cause -> String.valueOf(cause.getSQLState()).startsWith(DATA_EXCEPTION));
    }

    /** Whether a statement ran out of time, for itself or for a lock, on a server that is up. */
    public static boolean isTimeout(Throwable failure) {
        return failure instanceof TransactionTimedOutException
                || sqlCauses(failure).anyMatch(cause -> TIMEOUT_STATES.contains(String.valueOf(cause.getSQLState())));
    }

    /** Says what went wrong without the server's own words, which may quote the row. */
    public static String describe(Throwable failure) {
        return sqlCauses(failure)
                .map(SQLException::getSQLState)
                .filter(Objects::nonNull)
                .findFirst()
                .map(state -> REFUSALS.getOrDefault(state, "PostgreSQL reported SQLSTATE " + state))
                .orElse("PostgreSQL did not answer in time");
    }

    /** The pool's own exceptions, for a timeout or a connection that it has closed, have no state. */
    private static boolean meansOutage(SQLException failure) {
        String state = failure.getSQLState();
        return state == null || OUTAGE_STATES.stream().anyMatch(state::startsWith);
    }

    private static Stream<SQLException> sqlCauses(Throwable failure) {
        return causes(failure).filter(SQLException.class::isInstance).map(SQLException.class::cast);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        Throwable cause = failure.getCause();
        return Stream.concat(Stream.of(failure), cause == null ? Stream.empty() : causes(cause));
    }
}
