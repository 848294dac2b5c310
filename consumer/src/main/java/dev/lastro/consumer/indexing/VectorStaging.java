package dev.lastro.consumer.indexing;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.failure.Retries;
import dev.lastro.consumer.failure.RetrySettings;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.passage.StagedVectors;
import dev.lastro.index.passage.StoredVectors;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.DocumentKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Gets a large document's vectors into the {@link StagedVectors}. Its calls run side by side, each is retried by itself,
 * and each result is stored as it arrives, so that the worker holds few vectors and none is paid for twice.
 */
@Component
class VectorStaging {

    /** A document of hundreds of calls meets a run of bad luck far sooner than a document of one. */
    private static final int ATTEMPTS_FACTOR = 2;

    private static final int LOOKUPS_AT_ONCE = 200;

    private final ModelGates models;
    private final PassageEmbedder embedder;
    private final DatabaseGate database;
    private final StoredVectors stored;
    private final StagedVectors staged;
    private final Retries retries;

    VectorStaging(
            ModelGates models,
            PassageEmbedder embedder,
            DatabaseGate database,
            StoredVectors stored,
            StagedVectors staged,
            WorkerSettings settings,
            RandomGenerator random) {
        this.models = models;
        this.embedder = embedder;
        this.database = database;
        this.stored = stored;
        this.staged = staged;
        RetrySettings retry = settings.retry();
        this.retries = new Retries(
                new RetrySettings(ATTEMPTS_FACTOR * retry.attempts(), retry.base(), retry.cap(), retry.total()),
                random,
                Thread::sleep);
    }

    /** One document's passages for one generation. */
    record Target(CollectionView collection, Generation generation, DocumentKey key, List<PassageText> texts) {}

    /** Stages the vectors that the tenant's stored passages have already, and returns their hashes. */
    Set<UUID> reuse(Target target, ModelSignature signature) {
        Set<UUID> reused = new HashSet<>();
        for (List<PassageText> part : PassageText.inParts(target.texts(), LOOKUPS_AT_ONCE)) {
            Set<UUID> hashes = part.stream().map(PassageText::hash).collect(Collectors.toSet());
            Map<UUID, float[]> found = database.call(() ->
                    stored.find(target.collection(), signature, target.key().tenant(), hashes));
            stage(target, found);
            reused.addAll(found.keySet());
        }
        return reused;
    }

    /** Stages the rest. After a failure no new call begins, and those under way are finished and kept. */
    void embed(Target target, Urgency urgency) {
        Set<UUID> seen = new HashSet<>(database.call(
                () -> staged.hashes(target.key(), target.generation().id())));
        List<PassageText> missing =
                target.texts().stream().filter(text -> seen.add(text.hash())).toList();
        Queue<List<PassageText>> calls = new ConcurrentLinkedQueue<>(embedder.calls(target.generation(), missing));
        CompletableFuture<?>[] callers = Stream.generate(() ->
                        CompletableFuture.runAsync(() -> drain(target, calls, urgency), Thread::startVirtualThread))
                .limit(Math.min(calls.size(), models.of(target.generation()).callsAtOnce()))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(callers).get();
        } catch (InterruptedException e) {
            calls.clear();
            throw FailureException.interrupted();
        } catch (ExecutionException e) {
            throw conclusive(requireNonNull(e.getCause()));
        }
    }

    void clear(DocumentKey key, int generationId) {
        database.run(() -> staged.clear(key, generationId));
    }

    private void drain(Target target, Queue<List<PassageText>> calls, Urgency urgency) {
        try {
            for (List<PassageText> texts = calls.poll(); texts != null; texts = calls.poll()) {
                embedAndStage(target, texts, urgency);
            }
        } finally {
            calls.clear();
        }
    }

    /** A call that has spent its own attempts must not be given the document's as well. */
    private static RuntimeException conclusive(Throwable failure) {
        return switch (failure) {
            case FailureException known
            when known.failure() instanceof Failure.Transient spent && spent.stage() == Failure.Stage.EMBED ->
                new FailureException(new Failure.Permanent(spent.stage(), spent.code(), spent.reason()));
            case RuntimeException other -> other;
            case Error error -> throw error;
            default -> new IllegalStateException(failure);
        };
    }

    private void embedAndStage(Target target, List<PassageText> texts, Urgency urgency) {
        Map<UUID, float[]> vectors = new HashMap<>();
        retries.run(() -> embedder.embed(target.collection(), target.generation(), texts, urgency))
                .forEach((key, vector) -> vectors.put(key.hash(), vector));
        stage(target, vectors);
    }

    private void stage(Target target, Map<UUID, float[]> vectors) {
        database.run(() -> staged.stage(target.key(), target.generation().id(), vectors));
    }
}
