package dev.lastro.index.replica;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionException;

/** One streaming replica, which is read only once it has replayed what the primary had committed. */
final class Replica implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Replica.class);

    /** Under steady writes a replica is always a few milliseconds behind. */
    private static final int CATCH_UP_LOOKS = 10;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(2);

    /** For a connection, and for each look at the log position. */
    private static final Duration REPLY_TIMEOUT = Duration.ofMillis(500);

    /** Whether searches go to it and, if not, for how long they leave it alone. */
    enum State {
        SERVING(Duration.ZERO, "serves searches"),
        BEHIND(Duration.ofMillis(500), "is behind the primary"),
        UNRELATED(
                Duration.ofSeconds(5),
                "does not follow the primary: it was promoted, or is of another database or timeline"),
        DOWN(Duration.ofSeconds(5), "does not answer");

        final Duration rest;
        final String description;

        State(Duration rest, String description) {
            this.rest = rest;
            this.description = description;
        }
    }

    private final String name;
    private final HikariDataSource pool = new HikariDataSource();
    private final Database database;
    private final Clock clock;
    private final AtomicReference<State> state = new AtomicReference<>(State.SERVING);
    private volatile Instant restsUntil = Instant.MIN;

    /** The name is for logs, since a URL may hold a password. */
    Replica(String name, String url, HikariConfig likePrimary, Clock clock) {
        this.name = name;
        this.clock = clock;
        pool.setPoolName(name);
        pool.setJdbcUrl(url);
        pool.setUsername(likePrimary.getUsername());
        pool.setPassword(likePrimary.getPassword());
        pool.setDataSourceProperties(likePrimary.getDataSourceProperties());
        pool.setConnectionInitSql(likePrimary.getConnectionInitSql());
        pool.setMaximumPoolSize(likePrimary.getMaximumPoolSize());
        pool.setMinimumIdle(likePrimary.getMinimumIdle());
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(REPLY_TIMEOUT.toMillis());
        pool.setValidationTimeout(REPLY_TIMEOUT.toMillis());
        this.database = new Database(pool, new JdbcTransactionManager(pool));
    }

    boolean isResting() {
        return clock.instant().isBefore(restsUntil);
    }

    /** Empty if it has not reached the primary's position, or fails. */
    <T> Optional<T> read(LogPosition committed, Duration timeout, Function<Database, T> work) {
        try {
            return database.snapshot(timeout, () -> {
                awaitRepliesFor(REPLY_TIMEOUT);
                State found = catchUp(committed);
                enter(found);
                if (found != State.SERVING) {
                    return Optional.empty();
                }
                awaitRepliesFor(timeout.plus(REPLY_TIMEOUT));
                // This transaction's snapshot is from before the replica was seen to have caught up.
                // The next one's is from after.
                database.sql("commit and chain").update();
                return Optional.of(work.apply(database));
            });
        } catch (DataAccessException | TransactionException e) {
            // A search that is too slow there would be so on the primary.
            if (Outages.isTimeout(e)) {
                throw e;
            }
            // Any other failure, such as a statement that replay has cancelled, is this search's alone.
            if (Outages.isOutage(e)) {
                enter(State.DOWN);
            }
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private State catchUp(LogPosition committed) {
        for (int look = 0; look < CATCH_UP_LOOKS; look++) {
            LogPosition replayed = LogPosition.replayedOn(database).orElse(null);
            if (replayed == null || !replayed.history().equals(committed.history())) {
                return State.UNRELATED;
            }
            if (replayed.offset() >= committed.offset()) {
                return State.SERVING;
            }
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
        return State.BEHIND;
    }

    /** A server that is frozen, or cut off, never ends a statement itself. */
    private void awaitRepliesFor(Duration timeout) {
        try {
            DataSourceUtils.getConnection(pool).setNetworkTimeout(Runnable::run, Math.toIntExact(timeout.toMillis()));
        } catch (SQLException e) {
            throw new DataAccessResourceFailureException(name + " has lost a connection", e);
        }
    }

    private void enter(State next) {
        restsUntil = clock.instant().plus(next.rest);
        State before = state.getAndSet(next);
        // Falling behind and catching up can alternate every second, and the metric shows that.
        if (before != next && (isFault(before) || isFault(next))) {
            log.atLevel(isFault(next) ? Level.WARN : Level.INFO).log("{} {}", name, next.description);
        }
    }

    private static boolean isFault(State state) {
        return state == State.UNRELATED || state == State.DOWN;
    }
}
