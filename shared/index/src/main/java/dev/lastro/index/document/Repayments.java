package dev.lastro.index.document;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Debts;
import dev.lastro.index.collection.Fence;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.passage.Passage;
import dev.lastro.index.passage.PassageWriter;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Metadata;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Hands a generation's debts to workers, and commits the passages that pay them. */
@Component
public class Repayments {

    private static final int DOCUMENTS_AT_ONCE = 32;
    private static final int BYTES_AT_ONCE = 128 * 1024;

    public record Payment(StoredDocument document, StoredContent content, List<Passage> passages) {

        DocumentKey key() {
            return document.key();
        }

        long rowKey() {
            return document.rowKey();
        }

        PassageWriter.Replacement replacement() {
            return new PassageWriter.Replacement(rowKey(), key(), passages);
        }
    }

    private final Database database;
    private final Fence fence;
    private final DocumentStates states;
    private final DocumentRows rows;
    private final PassageWriter passages;
    private final Debts debts;

    Repayments(
            Database database,
            Fence fence,
            DocumentStates states,
            DocumentRows rows,
            PassageWriter passages,
            Debts debts) {
        this.database = database;
        this.fence = fence;
        this.states = states;
        this.rows = rows;
        this.passages = passages;
        this.debts = debts;
    }

    /**
     * Takes some of the debts that are due, for a time that grows with their size. If the worker dies they fall due
     * again. A sweep can record a document that is being deleted; such a debt is dropped here.
     */
    public List<StoredDocument> lease(CollectionView collection, int generationId) {
        return database.sql("""
                with due as (
                         select document_key from debts
                         where generation_id = :generation and due_at <= now()
                         order by due_at limit :documents for update skip locked),
                     sized as (
                         select document_key, octet_length(t.text) as bytes,
                                sum(octet_length(t.text)) over (order by document_key) - octet_length(t.text) as before
                         from due left join document_texts t using (document_key)),
                     dropped as (
                         delete from debts o using sized
                         where o.generation_id = :generation and o.document_key = sized.document_key and bytes is null),
                     leased as (
                         update debts o set due_at = now() + interval '1 second' * (30 + bytes / 10000)
                         from sized
                         where o.generation_id = :generation and o.document_key = sized.document_key and before < :bytes
                         returning o.document_key)
                select d.key, d.tenant, d.id, d.fingerprint, d.settings_revision, d.language, d.source, d.redactions,
                       t.title, t.file_title, t.url, t.metadata, t.text
                from leased join documents d on d.key = leased.document_key join document_texts t using (document_key)
                """)
                .paramSource(Values.of("generation", generationId)
                        .and("documents", DOCUMENTS_AT_ONCE)
                        .and("bytes", BYTES_AT_ONCE))
                .query((row, number) -> new StoredDocument(
                        row.getLong("key"),
                        new DocumentKey(collection.name(), row.getString("tenant"), row.getString("id")),
                        row.getString("fingerprint"),
                        row.getInt("settings_revision"),
                        DocumentRows.content(row, null),
                        row.getString("file_title"),
                        Metadata.parse(row.getString("redactions"))))
                .list();
    }

    /**
     * Stores the passages of the documents that are still as they were read. One that was written or deleted meanwhile
     * has had its debt settled or renewed by that write.
     *
     * @throws OutdatedException if the collection has changed, or a large document has
     */
    public void pay(CollectionView collection, int generationId, List<Payment> payments) {
        database.inTransaction(() -> {
            fence.enter(collection);
            List<PassageWriter.Replacement> early = passages.insertEarly(
                    generationId, payments.stream().map(Payment::replacement).toList());
            Map<DocumentKey, StoredState> locked =
                    states.lock(collection, payments.stream().map(Payment::key).toList());
            List<Payment> current = payments.stream()
                    .filter(payment -> isCurrent(payment.document(), requireNonNull(locked.get(payment.key()))))
                    .toList();
            if (!current.stream().map(Payment::replacement).toList().containsAll(early)) {
                throw new OutdatedException("A document");
            }
            // The stored text changes together with the passages that are searched, whose places refer to it.
            if (collection.active().id() == generationId) {
                rows.restate(current.stream().collect(Collectors.toMap(Payment::rowKey, Payment::content)));
            }
            passages.replace(
                    generationId, current.stream().map(Payment::replacement).toList());
            debts.settle(generationId, current.stream().map(Payment::rowKey).toList());
        });
    }

    private static boolean isCurrent(StoredDocument read, StoredState now) {
        return read.rowKey() == now.rowKey()
                && read.fingerprint().equals(now.fingerprint())
                && read.settingsRevision() == now.settingsRevision();
    }
}
