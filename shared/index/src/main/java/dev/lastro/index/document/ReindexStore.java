package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionLock;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.passage.Passage;
import dev.lastro.index.passage.PassageWriter;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Metadata;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Leases a generation's queued documents to workers, and commits the passages that are made of them. */
@Component
public class ReindexStore {

    private static final int DOCUMENTS_AT_ONCE = 32;
    private static final int BYTES_AT_ONCE = 128 * 1024;

    public record Reindexed(StoredDocument document, StoredContent content, List<Passage> passages) {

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
    private final CollectionLock collectionLock;
    private final DocumentStates states;
    private final DocumentRows rows;
    private final PassageWriter passages;
    private final ReindexQueue reindexQueue;

    ReindexStore(
            Database database,
            CollectionLock collectionLock,
            DocumentStates states,
            DocumentRows rows,
            PassageWriter passages,
            ReindexQueue reindexQueue) {
        this.database = database;
        this.collectionLock = collectionLock;
        this.states = states;
        this.rows = rows;
        this.passages = passages;
        this.reindexQueue = reindexQueue;
    }

    /**
     * Takes some of the documents that are due, for a time that grows with their size. If the worker dies they fall due
     * again. A sweep can record a document that is being deleted; such an entry is dropped here.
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
     * has been taken off the queue, or queued again, by that write.
     *
     * @throws OutdatedException if the collection has changed, or a large document has
     */
    public void commit(CollectionView collection, int generationId, List<Reindexed> reindexed) {
        database.inTransaction(() -> {
            collectionLock.share(collection);
            List<PassageWriter.Replacement> early = passages.insertEarly(
                    generationId, reindexed.stream().map(Reindexed::replacement).toList());
            Map<DocumentKey, StoredState> locked = states.lockExisting(
                    collection, reindexed.stream().map(Reindexed::key).toList());
            List<Reindexed> current = reindexed.stream()
                    .filter(document -> isCurrent(document.document(), locked.get(document.key())))
                    .toList();
            if (!current.stream().map(Reindexed::replacement).toList().containsAll(early)) {
                throw new OutdatedException("A document");
            }
            // The stored text changes together with the passages that are searched, whose places refer to it.
            if (collection.active().id() == generationId) {
                rows.restate(current.stream().collect(Collectors.toMap(Reindexed::rowKey, Reindexed::content)));
            }
            passages.replace(
                    generationId, current.stream().map(Reindexed::replacement).toList());
            reindexQueue.settle(
                    generationId, current.stream().map(Reindexed::rowKey).toList());
        });
    }

    private static boolean isCurrent(StoredDocument read, @Nullable StoredState now) {
        return now != null
                && read.rowKey() == now.rowKey()
                && read.fingerprint().equals(now.fingerprint())
                && read.settingsRevision() == now.settingsRevision();
    }

    /**
     * A document's own content, read back.
     *
     * @param fingerprint with {@code settingsRevision}, tells whether the document has been written again since
     */
    public record StoredDocument(
            long rowKey,
            DocumentKey key,
            String fingerprint,
            int settingsRevision,
            Content own,
            @Nullable String fileTitle,
            Metadata redactions) {}
}
