package dev.lastro.index.document;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.DocumentKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Judges documents' letters again when their histories have changed: it closes some, and sends others back to work. */
@Component
class LetterReview {

    private record Held(
            long id,
            DocumentKey key,
            KnownWrite write,
            @Nullable UUID writeId,
            boolean superseded,
            boolean clashed) {}

    private final Database database;
    private final Receipts receipts;

    LetterReview(Database database, Receipts receipts) {
        this.database = database;
        this.receipts = receipts;
    }

    void review(CollectionView collection, Map<DocumentKey, StoredState> states) {
        for (Held letter : read(collection, states.keySet())) {
            review(collection, letter, requireNonNull(states.get(letter.key())));
        }
    }

    private void review(CollectionView collection, Held letter, StoredState state) {
        Verdict verdict = state.judge(letter.write(), null, collection);
        if (state.holds(letter.write(), collection)) {
            conclude(collection, letter, letter.write().isDelete() ? Outcome.DELETED : Outcome.UNCHANGED);
            remove(letter);
        } else if (verdict == Verdict.STALE) {
            conclude(collection, letter, Outcome.STALE);
            if (state.history().isSuperseded(letter.write()) && !letter.write().isUnreadable()) {
                supersede(letter);
            } else {
                remove(letter);
            }
        } else if (letter.superseded() || (letter.clashed() && verdict.applies())) {
            revive(letter);
        }
    }

    private void conclude(CollectionView collection, Held letter, Outcome outcome) {
        long version = letter.write().version().number();
        receipts.save(
                collection.id(),
                List.of(new StoredReceipt(letter.writeId(), letter.key(), version, outcome, IndexingUsage.NONE, null)));
    }

    private void remove(Held letter) {
        database.sql("delete from letters where id = ?").param(letter.id()).update();
    }

    private void supersede(Held letter) {
        database.sql("""
                update letters set superseded = true, dead = false, leased_by = null, last_failed_at = now()
                where id = ? and not superseded
                """).param(letter.id()).update();
    }

    /** Its receipt goes too, so that the outcome that it gets now can be recorded. */
    private void revive(Held letter) {
        database.sql("""
                with revived as (
                    update letters set superseded = false, dead = false, waits_for_model = false, sent_at = now()
                    where id = ? returning write_id)
                delete from receipts where write_id in (select write_id from revived)
                """).param(letter.id()).update();
    }

    private List<Held> read(CollectionView collection, Set<DocumentKey> keys) {
        return database.sql("""
                select l.*
                from unnest(:tenants::text[], :ids::text[]) as wanted (tenant, id),
                     lateral (select id, tenant, document_id, version, version_kind, sent_micros, fingerprint, groups,
                                     write_id, dead, superseded, code
                              from letters
                              where collection = :collection and tenant = wanted.tenant and document_id = wanted.id
                                and version is not null
                              offset 0) as l
                """)
                .paramSource(Values.of("collection", collection.name())
                        .and("tenants", keys.stream().map(DocumentKey::tenant).toList())
                        .and("ids", keys.stream().map(DocumentKey::id).toList()))
                .query((row, number) -> held(collection, row))
                .list();
    }

    private static Held held(CollectionView collection, ResultSet row) throws SQLException {
        return new Held(
                row.getLong("id"),
                new DocumentKey(collection.name(), row.getString("tenant"), row.getString("document_id")),
                new KnownWrite(
                        requireNonNull(Rows.version(row, "version", "version_kind")),
                        row.getLong("sent_micros"),
                        row.getString("fingerprint"),
                        Rows.strings(row, "groups"),
                        null,
                        false),
                row.getObject("write_id", UUID.class),
                row.getBoolean("superseded"),
                row.getBoolean("dead") && Verdict.isClash(row.getString("code")));
    }
}
