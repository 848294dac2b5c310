package dev.lastro.consumer.indexing;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.models.Urgency;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

/**
 * Keeps the generations that are not searched current. For a live write their models get a moment and no more, and a bulk
 * write passes them by: what is not ready, for any reason, is queued for reindexing. Only a generation that a switch awaits is waited for.
 */
@Component
class InactiveGenerations {

    private static final Duration MAX_WAIT = Duration.ofSeconds(1);

    /** Calls that were given up on still hold a place, so a hung model soon costs writes no wait at all. */
    private static final int PLACES = 4;

    private final PassageMaker maker;
    private final DatabaseGate database;
    private final ReindexQueue reindexQueue;
    private final Semaphore places = new Semaphore(PLACES);

    InactiveGenerations(PassageMaker maker, DatabaseGate database, ReindexQueue reindexQueue) {
        this.database = database;
        this.reindexQueue = reindexQueue;
        this.maker = maker;
    }

    /** By generation id, for those that made it. */
    Map<Integer, List<PassageMaker.Made>> make(CollectionView collection, List<Source> sources, Urgency urgency) {
        Set<Integer> awaited = collection.inactive().isEmpty() ? Set.of() : database.call(reindexQueue::awaited);
        Map<Integer, List<PassageMaker.Made>> made = new HashMap<>();
        for (Generation generation : collection.inactive()) {
            if (awaited.contains(generation.id())) {
                waitFor(collection, generation, sources, urgency)
                        .ifPresent(passages -> made.put(generation.id(), passages));
            } else if (urgency == Urgency.LIVE && generation.signature() != null && places.tryAcquire()) {
                attempt(collection, generation, sources).ifPresent(passages -> made.put(generation.id(), passages));
            }
        }
        return made;
    }

    private Optional<List<PassageMaker.Made>> waitFor(
            CollectionView collection, Generation generation, List<Source> sources, Urgency urgency) {
        try {
            return Optional.of(maker.make(collection, generation, sources, urgency));
        } catch (FailureException e) {
            return Optional.empty();
        }
    }

    private Optional<List<PassageMaker.Made>> attempt(
            CollectionView collection, Generation generation, List<Source> sources) {
        CompletableFuture<List<PassageMaker.Made>> work = CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return maker.make(collection, generation, sources, Urgency.LIVE);
                    } finally {
                        places.release();
                    }
                },
                Thread::startVirtualThread);
        try {
            return Optional.of(work.get(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        }
    }
}
