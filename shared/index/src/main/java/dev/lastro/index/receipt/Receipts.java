package dev.lastro.index.receipt;

import dev.lastro.client.model.WriteError;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.DocumentKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Records each write's outcome, as a receipt and as an event, in the transaction that concludes the write. */
@Component
public class Receipts {

    private static final int EXPIRED_AT_ONCE = 10_000;

    private final Database database;

    private final OutcomeEvents events;

    Receipts(Database database, OutcomeEvents events) {
        this.database = database;
        this.events = events;
    }

    /**
     * A write's first outcome stands, so a redelivery cannot turn {@code indexed} into {@code unchanged}. A later one gets
     * an event only if it changed the document, as the replay of a dead letter does.
     */
    public void save(int collectionId, List<StoredReceipt> receipts) {
        List<StoredReceipt> named =
                receipts.stream().filter(receipt -> receipt.writeId() != null).toList();
        int[] inserted = database.batch(
                """
                insert into receipts (write_id, collection_id, tenant, document_id, version, outcome,
                                      error_code, error_message, passages, embedded, reused, tokens, saved_tokens, cost, warnings)
                values (:write, :collection_id, :tenant, :id, :version, :outcome,
                        :code, :message, :passages, :embedded, :reused, :tokens, :saved_tokens, :cost, :warnings::jsonb)
                on conflict do nothing
                """,
                named.stream().map(receipt -> values(collectionId, receipt)).toList());
        List<StoredReceipt> repeated = IntStream.range(0, inserted.length)
                .filter(row -> inserted[row] == 0)
                .mapToObj(named::get)
                .filter(receipt -> receipt.outcome() != Outcome.INDEXED && receipt.outcome() != Outcome.DELETED)
                .toList();
        events.add(
                receipts.stream().filter(receipt -> !repeated.contains(receipt)).toList());
    }

    /** For outcomes that nobody will look up: the sender is told at once, or there is no collection to keep them under. */
    public void announce(List<StoredReceipt> receipts) {
        events.add(receipts);
    }

    public List<StoredReceipt> find(Collection<UUID> writeIds) {
        return database.sql("""
                select r.*, c.name as collection
                from receipts r join collections c on c.id = r.collection_id
                where r.write_id = any(:writes::uuid[]) and not is_erasing(r.tenant)
                """)
                .paramSource(Values.of("writes", writeIds))
                .query(Receipts::receipt)
                .list();
    }

    /** Removes some of those older than the retention, and returns whether more are left. */
    public boolean expire(Duration retention) {
        int removed = database.sql("""
                delete from receipts
                where write_id in (select write_id from receipts where created_at < now() - :retention::interval
                                   limit :most for update skip locked)
                """)
                .paramSource(Values.of("retention", retention).and("most", EXPIRED_AT_ONCE))
                .update();
        return removed == EXPIRED_AT_ONCE;
    }

    private static Values values(int collectionId, StoredReceipt receipt) {
        WriteError error = receipt.error();
        return Values.of(receipt.key())
                .and("write", receipt.writeId())
                .and("collection_id", collectionId)
                .and("version", receipt.version())
                .and("outcome", receipt.outcome().name())
                .and("code", error == null ? null : error.code())
                .and("message", error == null ? null : error.message())
                .and("passages", receipt.usage().passages())
                .and("embedded", receipt.usage().embedded())
                .and("reused", receipt.usage().reused())
                .and("tokens", receipt.usage().tokens())
                .and("saved_tokens", receipt.usage().savedTokens())
                .and("cost", receipt.usage().cost())
                .and("warnings", FileWarnings.json(receipt.warnings()));
    }

    private static StoredReceipt receipt(ResultSet row, int number) throws SQLException {
        String code = row.getString("error_code");
        return new StoredReceipt(
                row.getObject("write_id", UUID.class),
                new DocumentKey(row.getString("collection"), row.getString("tenant"), row.getString("document_id")),
                row.getLong("version"),
                Outcome.valueOf(row.getString("outcome")),
                new IndexingUsage(
                        row.getInt("passages"),
                        row.getInt("embedded"),
                        row.getInt("reused"),
                        row.getLong("tokens"),
                        row.getLong("saved_tokens"),
                        row.getBigDecimal("cost")),
                code == null ? null : new WriteError(code, row.getString("error_message")),
                FileWarnings.read(row));
    }
}
