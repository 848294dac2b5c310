package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.cost.Tokens;
import dev.lastro.models.Embeddings;
import dev.lastro.models.UnitVectors;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.search.QueryEmbedder;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.Calibration;
import dev.lastro.text.answer.Questions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Tries the semantic cache's rules on labelled pairs of questions, with a generation's own model. */
@Component
class Calibrator {
    /** Few enough to leave searches their share of the model. */
    private static final int AT_ONCE = 4;

    private static final Duration PER_QUESTION = Duration.ofSeconds(30);

    record Pair(String a, String b, boolean same) {}

    private final QueryEmbedder embedder;

    Calibrator(QueryEmbedder embedder) {
        this.embedder = embedder;
    }

    /** There is no evidence here to tell two questions apart by, so the cache in use hits less often, rightly or wrongly. */
    Calibration measure(Generation generation, List<Pair> pairs, Trace trace) {
        Map<String, Future<Embeddings>> vectors = new HashMap<>();
        try (ExecutorService threads =
                Executors.newFixedThreadPool(AT_ONCE, Thread.ofVirtual().factory())) {
            pairs.stream()
                    .flatMap(pair -> Stream.of(pair.a(), pair.b()))
                    .distinct()
                    .forEach(question ->
                            vectors.put(question, threads.submit(() -> embed(generation, question, threads))));
        } catch (RejectedExecutionException e) {
            throw unavailable(generation);
        }
        vectors.values().stream()
                .filter(vector -> vector.state() == Future.State.SUCCESS)
                .forEach(vector -> trace.embedded(
                        new Tokens(generation.model(), vector.resultNow().tokens(), 0)));
        if (!vectors.values().stream().allMatch(vector -> vector.state() == Future.State.SUCCESS)) {
            throw unavailable(generation);
        }
        Function<String, float[]> vectorOf = question ->
                requireNonNull(vectors.get(question)).resultNow().vectors().getFirst();
        return Calibration.of(pairs.stream()
                .map(pair -> new Calibration.Pair(
                        UnitVectors.cosine(vectorOf.apply(pair.a()), vectorOf.apply(pair.b())),
                        Questions.mayShareAnAnswer(pair.a(), pair.b(), ""),
                        pair.same()))
                .toList());
    }

    /** The first failure ends the whole run. */
    private Embeddings embed(Generation generation, String question, ExecutorService threads) {
        return embedder.embed(generation, question, PER_QUESTION).orElseThrow(() -> {
            threads.shutdownNow();
            return unavailable(generation);
        });
    }

    private ApiException unavailable(Generation generation) {
        return ApiException.unavailable(
                ErrorCode.MODEL_UNAVAILABLE,
                embedder.problem(generation).orElse("The model did not embed every question"));
    }
}
