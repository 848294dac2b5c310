package dev.lastro.producer;

import static java.util.Objects.requireNonNull;

import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Sha256;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The outbox's SQL. */
final class OutboxTable {

    private static final int BATCH_ROWS = 200;
    private static final int BATCH_BYTES = 4 << 20;

    /** The tenant is the one whose share of the lane it needs, and so empty for a delete. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Row(
            long id,
            String tenant,
            byte[] message,
            @Nullable String traceparent) {}

    private final DataSource dataSource;
    private final JdbcTemplate connections;
    private final JdbcClient jdbc;
    private final OutboxDialect dialect;

    /** For the relay. At a stricter level, MySQL would lock the gaps that the service's own writes go into. */
    private final TransactionTemplate transactions;

    OutboxTable(DataSource dataSource) {
        this.dataSource = dataSource;
        this.connections = new JdbcTemplate(dataSource);
        this.jdbc = JdbcClient.create(connections);
        this.dialect = requireNonNull(
                connections.execute((Connection connection) -> OutboxDialect.of(connection.getMetaData())));
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(dataSource));
        transactions.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
    }

    void requireTables() {
        try {
            jdbc.sql("select count(*) from lastro_outbox, lastro_versions where 1 = 0")
                    .query()
                    .singleRow();
        } catch (BadSqlGrammarException e) {
            throw new IllegalStateException(
                    "The outbox's tables are missing. Add classpath:db/lastro/"
                            + dialect.name().toLowerCase(Locale.ROOT)
                            + " to spring.flyway.locations, or run the script in that folder",
                    e);
        }
    }

    boolean isInTransaction() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.hasResource(dataSource)
                && !requireNonNull(connections.execute((ConnectionCallback<Boolean>) Connection::getAutoCommit));
    }

    /** Waits for any other transaction that has written the document, so versions rise in the order of commits. */
    long nextVersion(DocumentKey key, long least) {
        String document = Sha256.ofParts(key.collection(), key.tenant(), key.id());
        JdbcClient.StatementSpec raise =
                jdbc.sql(dialect.raiseVersion).param("document", document).param("least", least);
        try {
            raise.update();
        } catch (DuplicateKeyException createdMeanwhile) {
            // Only H2's merge does this, and its transaction goes on.
            raise.update();
        }
        return jdbc.sql("select version from lastro_versions where document = ?")
                .param(document)
                .query(Long.class)
                .single();
    }

    void add(Lane lane, String tenant, byte[] message, @Nullable String traceparent) {
        jdbc.sql("""
      insert into lastro_outbox (lane, tenant, message, bytes, traceparent, added_at, leased_until)
      values (?, ?, ?, ?, ?, %s, 0)
      """.formatted(dialect.now))
                .param(lane.routingKey())
                .param(tenant)
                .param(message)
                .param(message.length)
                .param(traceparent)
                .update();
    }

    /** The oldest rows of the other tenants, which no relay takes again until the lease has passed. */
    List<Row> lease(Lane lane, Set<String> skippedTenants, Duration lease) {
        return transactions.execute(transaction -> {
            List<Long> ids = lockDue(lane, skippedTenants);
            if (ids.isEmpty()) {
                return List.of();
            }
            jdbc.sql("update lastro_outbox set leased_until = " + dialect.now + " + :lease where id in (:ids)")
                    .param("lease", lease.toMillis())
                    .param("ids", ids)
                    .update();
            return jdbc.sql("select id, tenant, message, traceparent from lastro_outbox where id in (:ids) order by id")
                    .param("ids", ids)
                    .query((row, number) -> new Row(
                            row.getLong("id"),
                            row.getString("tenant"),
                            row.getBytes("message"),
                            row.getString("traceparent")))
                    .list();
        });
    }

    void remove(List<Long> ids) {
        change("delete from lastro_outbox", ids);
    }

    void release(List<Long> ids) {
        change("update lastro_outbox set leased_until = 0", ids);
    }

    LastroOutbox.Backlog backlog() {
        return jdbc.sql("select count(*), coalesce(" + dialect.now + " - min(added_at), 0) from lastro_outbox")
                .query((row, number) ->
                        new LastroOutbox.Backlog(row.getLong(1), Duration.ofMillis(Math.max(0, row.getLong(2)))))
                .single();
    }

    private List<Long> lockDue(Lane lane, Set<String> skippedTenants) {
        List<Map.Entry<Long, Integer>> sizes = jdbc.sql("""
      select id, bytes from lastro_outbox
      where lane = :lane and leased_until <= %s %s
      order by id limit %d for update skip locked
      """.formatted(
                        dialect.now, skippedTenants.isEmpty() ? "" : "and tenant not in (:skipped)", BATCH_ROWS))
                .param("lane", lane.routingKey())
                .param("skipped", skippedTenants)
                .query((row, number) -> Map.entry(row.getLong("id"), row.getInt("bytes")))
                .list();
        List<Long> ids = new ArrayList<>();
        long bytes = 0;
        for (Map.Entry<Long, Integer> size : sizes) {
            if (bytes < BATCH_BYTES) {
                ids.add(size.getKey());
                bytes += size.getValue();
            }
        }
        return ids;
    }

    private void change(String statement, List<Long> ids) {
        if (!ids.isEmpty()) {
            transactions.executeWithoutResult(transaction -> jdbc.sql(statement + " where id in (:ids)")
                    .param("ids", ids)
                    .update());
        }
    }
}
