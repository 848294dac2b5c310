package dev.lastro.index.document;

import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.collection.CollectionLock;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.passage.PassageWriter;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.DocumentKey;
import java.util.List;
import org.springframework.stereotype.Component;

/** Forgets documents altogether, where a delete leaves a tombstone. */
@Component
public class Purger {

    private final Database database;
    private final CollectionLock collectionLock;
    private final DocumentStates states;
    private final PassageWriter passages;
    private final ReindexQueue reindexQueue;
    private final CachedAnswers answers;
    private final DocumentRows rows;
    private final HistoryWriter histories;
    private final Receipts receipts;

    Purger(
            Database database,
            CollectionLock collectionLock,
            DocumentStates states,
            PassageWriter passages,
            ReindexQueue reindexQueue,
            CachedAnswers answers,
            DocumentRows rows,
            HistoryWriter histories,
            Receipts receipts) {
        this.database = database;
        this.collectionLock = collectionLock;
        this.states = states;
        this.passages = passages;
        this.reindexQueue = reindexQueue;
        this.answers = answers;
        this.rows = rows;
        this.histories = histories;
        this.receipts = receipts;
    }

    /**
     * Removes a document with its version, groups and letters. Only its id and the time stay, which make stale the writes
     * that were sent before now and are still on their way.
     */
    public StoredReceipt purge(CollectionView collection, DocumentKey key, long now) {
        return database.transaction(() -> {
            collectionLock.share(collection);
            StoredState state = states.lock(collection, key);
            long rowKey = state.rowKey();
            histories.save(collection, List.of(new Transition(key, state, state.purge(now), null)));
            for (Generation generation : collection.generations()) {
                passages.remove(generation.id(), List.of(rowKey));
                reindexQueue.settle(generation.id(), List.of(rowKey));
            }
            answers.forget(List.of(rowKey));
            rows.erase(collection, List.of(rowKey));
            database.sql(
                            "delete from letters where collection = :collection and tenant = :tenant and document_id = :id")
                    .paramSource(Values.of(key))
                    .update();
            StoredReceipt receipt = new StoredReceipt(null, key, 0, Outcome.DELETED, IndexingUsage.NONE, null);
            receipts.announce(List.of(receipt));
            return receipt;
        });
    }
}
