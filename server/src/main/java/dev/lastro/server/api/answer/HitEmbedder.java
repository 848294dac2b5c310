package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.client.model.Hit;
import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.UnitVectors;
import dev.lastro.models.Urgency;
import dev.lastro.models.registry.Models;
import dev.lastro.server.api.search.HitScorer;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares a question with its hits by another embedding model than their collection's. */
final class HitEmbedder {
    private static final Logger log = LoggerFactory.getLogger(HitEmbedder.class);

    /** A small tenant's passages come up again and again. So many vectors take about 16 MB. */
    private static final int MAX_VECTORS = 10_000;

    /** A comparison outlives a question that has given up on it, so nothing else bounds their number. */
    private static final int MAX_COMPARISONS = 16;

    /** The passage was sized for another model, and a title can be longer than any window. */
    private static final int MAX_CHARS = 1_200;

    /** Loading the model takes seconds of native code, during which a virtual thread would keep its carrier from requests. */
    private static final Executor OWN_THREAD =
            task -> Thread.ofPlatform().daemon().name("compare-hits").start(task);

    private final Models models;
    private final String name;
    private final Semaphore places = new Semaphore(MAX_COMPARISONS);
    private final AtomicBoolean failing = new AtomicBoolean();
    private final AsyncCache<Long, float[]> byPassage = Caffeine.newBuilder()
            .maximumSize(MAX_VECTORS)
            .executor(Thread::startVirtualThread)
            .buildAsync();

    HitEmbedder(Models models, String name) {
        this.models = models;
        this.name = name;
    }

    /** Fetches and loads the model, which takes longer than a request could spare. */
    void warm() {
        try {
            models.embedding(name);
        } catch (ModelException e) {
            report(e);
        }
    }

    /** Empty if the model is still being fetched, fails, or is too slow or busy. What it has begun is finished for the next question. */
    Optional<Double> nearestCosine(String question, List<Hit> hits, Duration timeout, Trace trace) {
        return trace.time("rerank", () -> nearestCosine(question, hits, timeout));
    }

    private Optional<Double> nearestCosine(String question, List<Hit> hits, Duration timeout) {
        if (!places.tryAcquire()) {
            return Optional.empty();
        }
        try {
            double cosine = CompletableFuture.supplyAsync(() -> compare(question, hits, timeout), OWN_THREAD)
                    .whenComplete((result, failure) -> places.release())
                    .get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            failing.set(false);
            return Optional.of(cosine);
        } catch (ExecutionException e) {
            report(requireNonNull(e.getCause()));
        } catch (TimeoutException e) {
            report(new ModelException(
                    name, ModelException.Kind.TIMEOUT, "no result within " + timeout.toMillis() + " ms"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    private void report(Throwable failure) {
        if (!failing.getAndSet(true)) {
            log.warn(
                    "Borderline questions go without their embedder. {}",
                    failure instanceof ModelException ? failure.getMessage() : failure.getClass());
        }
    }

    private double compare(String question, List<Hit> hits, Duration timeout) {
        EmbeddingModel model = models.embedding(name);
        List<CompletableFuture<float[]>> passages = hits.stream()
                .map(hit -> byPassage.get(hit.passageId(), id -> embed(model, hit)))
                .toList();
        float[] asked = model.embedQuery(question, timeout).vectors().getFirst();
        return passages.stream()
                .mapToDouble(passage -> UnitVectors.cosine(asked, passage.join()))
                .max()
                .orElseThrow();
    }

    private static float[] embed(EmbeddingModel model, Hit hit) {
        String text = StringUtils.left(HitScorer.textOf(hit), MAX_CHARS);
        return model.embedPassages(List.of(text), Urgency.LIVE, Admission.OPEN)
                .vectors()
                .getFirst();
    }
}
