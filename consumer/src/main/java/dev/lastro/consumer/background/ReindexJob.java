package dev.lastro.consumer.background;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.consumer.lane.DeliveryBuffer;
import dev.lastro.consumer.lane.Lanes;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.document.ReindexStore;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Works through the reindex queue, from the stored text and behind real writes. It is how a rebuild is built, how bulk writes reach
 * the generations that are not searched, and how a change of settings or of the catalog reaches stored documents.
 */
@Component
class ReindexJob {

    /** Enough to keep a remote model busy while others commit. An in-process model is kept busy by one. */
    static final int THREADS = 4;

    private static final Duration WHEN_IDLE = Duration.ofSeconds(1);
    private static final Duration WHEN_YIELDING = Duration.ofMillis(250);

    private final DatabaseGate database;
    private final ModelGates models;
    private final Lanes lanes;
    private final DeliveryBuffer buffer;
    private final CollectionStore collections;
    private final ReindexQueue reindexQueue;
    private final ReindexStore reindexStore;
    private final Reindexer reindexer;

    ReindexJob(
            DatabaseGate database,
            ModelGates models,
            Lanes lanes,
            DeliveryBuffer buffer,
            CollectionStore collections,
            ReindexQueue reindexQueue,
            ReindexStore reindexStore,
            Reindexer reindexer) {
        this.database = database;
        this.models = models;
        this.lanes = lanes;
        this.buffer = buffer;
        this.collections = collections;
        this.reindexQueue = reindexQueue;
        this.reindexStore = reindexStore;
        this.reindexer = reindexer;
    }

    Duration reindexSome() {
        boolean yielding = writesAreWaiting();
        Set<Integer> due = database.call(yielding ? reindexQueue::awaited : reindexQueue::generationsDue);
        if (!due.isEmpty() && reindexAll(due)) {
            return Duration.ZERO;
        }
        return yielding ? WHEN_YIELDING : WHEN_IDLE;
    }

    /** A trickle of writes does not stop a rebuild; a lane that has more than it has threads for does. */
    private boolean writesAreWaiting() {
        return lanes.all().stream()
                .anyMatch(lane ->
                        buffer.held(lane.lane()).size() > lane.supervisor().limit());
    }

    /** Takes each of these generations a step further. Returns whether another pass is due at once. */
    private boolean reindexAll(Set<Integer> due) {
        boolean worked = false;
        for (CollectionView collection : database.call(collections::all)) {
            for (Generation generation : collection.generations()) {
                if (due.contains(generation.id()) && models.obstacle(generation).isEmpty()) {
                    worked |= reindexStep(collection, generation);
                }
            }
        }
        return worked;
    }

    private boolean reindexStep(CollectionView collection, Generation generation) {
        boolean swept = database.call(() -> reindexQueue.sweep(collection.id(), generation.id()));
        List<ReindexStore.StoredDocument> documents =
                database.call(() -> reindexStore.lease(collection, generation.id()));
        try {
            if (!documents.isEmpty()) {
                reindexOrPostpone(collection, generation, documents);
            }
            return swept || !documents.isEmpty();
        } catch (OutdatedException | FailureException e) {
            database.run(() -> reindexQueue.release(
                    generation.id(),
                    documents.stream().map(ReindexStore.StoredDocument::rowKey).toList()));
            return e instanceof OutdatedException;
        }
    }

    /** Throws only for an outage or a changed collection, neither of which is a document's fault. */
    private void reindexOrPostpone(
            CollectionView collection, Generation generation, List<ReindexStore.StoredDocument> documents) {
        try {
            reindexer.reindex(collection, generation, documents);
        } catch (RuntimeException | StackOverflowError e) {
            Failure failure = e instanceof FailureException known ? known.failure() : null;
            if (e instanceof OutdatedException || (failure != null && failure.isOutage())) {
                throw e;
            }
            if (documents.size() == 1) {
                // An unexpected exception's message may quote the document.
                String reason = failure == null ? e.getClass().getName() : failure.reason();
                database.run(() -> reindexQueue.postpone(
                        generation.id(), documents.getFirst().rowKey(), reason));
            } else {
                documents.forEach(document -> reindexOrPostpone(collection, generation, List.of(document)));
            }
        }
    }
}
