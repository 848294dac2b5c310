package dev.lastro.index.database;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.namedparam.SqlParameterSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The pooled way into PostgreSQL. */
@Component
public class Database {

    /** The rate that {@link #briefly(int, Supplier)} allows for. A process that has just started is this slow. */
    private static final int BRIEF_DOCUMENTS_A_SECOND = 250;

    private final NamedParameterJdbcTemplate template;
    private final JdbcClient client;
    private final PlatformTransactionManager transactionManager;
    private final TransactionTemplate transactions;

    public Database(DataSource dataSource, PlatformTransactionManager transactionManager) {
        this.template = new NamedParameterJdbcTemplate(dataSource);
        this.client = JdbcClient.create(template);
        this.transactionManager = transactionManager;
        this.transactions = new TransactionTemplate(transactionManager);
    }

    public JdbcClient.StatementSpec sql(String statement) {
        return client.sql(statement);
    }

    /** Runs a statement once for each set of parameters, in one round trip, and returns the rows that each changed. */
    public int[] batch(String statement, List<? extends SqlParameterSource> rows) {
        return rows.isEmpty() ? new int[0] : template.batchUpdate(statement, rows.toArray(SqlParameterSource[]::new));
    }

    /** Runs a {@code copy … from stdin (format binary)}. */
    public void copy(String statement, CopyRows rows) {
        template.getJdbcOperations().execute((ConnectionCallback<Long>) connection -> {
            try {
                return connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement, rows.whole());
            } catch (IOException e) {
                throw new DataAccessResourceFailureException("A COPY broke off", e);
            }
        });
    }

    public <T> T transaction(Supplier<T> work) {
        return requireNonNull(transactions.execute(status -> work.get()));
    }

    public void inTransaction(Runnable work) {
        transactions.executeWithoutResult(status -> work.run());
    }

    /** A transaction that gives up rather than wait behind a worker's lock on a large document. */
    public <T> T briefly(Supplier<T> work) {
        return briefly(1, work);
    }

    /** The same for work on so many documents, with the time that they need. */
    public <T> T briefly(int documents, Supplier<T> work) {
        TransactionTemplate brief = new TransactionTemplate(transactionManager);
        brief.setTimeout(1 + documents / BRIEF_DOCUMENTS_A_SECOND);
        return requireNonNull(brief.execute(status -> work.get()));
    }

    /** Read-only work in which every statement sees the same moment. */
    public <T> T snapshot(Supplier<T> work) {
        return snapshot(transactions, work);
    }

    /** The same, for work whose number of statements has no bound. None of them starts a second after the timeout. */
    public <T> T snapshot(Duration timeout, Supplier<T> work) {
        TransactionTemplate bounded = new TransactionTemplate(transactionManager);
        bounded.setTimeout(Math.toIntExact(timeout.toSeconds() + 1));
        return snapshot(bounded, work);
    }

    private <T> T snapshot(TransactionTemplate transaction, Supplier<T> work) {
        return requireNonNull(transaction.execute(status -> {
            sql("set transaction isolation level repeatable read, read only").update();
            return work.get();
        }));
    }

    /** Throws unless the server answers and takes writes, which a standby left over from a failover does not. */
    public void ping() {
        if (sql("select pg_is_in_recovery()").query(Boolean.class).single()) {
            throw new DataAccessResourceFailureException("PostgreSQL is in recovery");
        }
    }
}
