package dev.lastro.server.api.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.registry.Models;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Has a reranking model, if one is configured, put the best of a hybrid search's passages in order. */
@Component
class Reranking {

    /** A reranker reads every passage against the query, so its time grows with their number. */
    private static final int REMOTE_CANDIDATES = 30;

    private static final int LOCAL_CANDIDATES = 20;

    /** A model small enough to run here is not always right, so its opinion is added to the first stage's. */
    private static final double LOCAL_WEIGHT_PER_LOGIT = 0.05;

    private final @Nullable HitScorer scorer;
    private final boolean isLocal;
    private final int candidates;
    private final LoadShedder shedder;
    private final Duration timeout;

    Reranking(SearchSettings settings, Models models, LoadShedder shedder) {
        this.scorer = settings.reranker() == null || settings.reranker().isBlank()
                ? null
                : new HitScorer(models, checked(settings.reranker(), models), "Searches");
        this.isLocal = scorer != null && scorer.isLocal();
        this.candidates = isLocal ? LOCAL_CANDIDATES : REMOTE_CANDIDATES;
        this.shedder = shedder;
        this.timeout = settings.rerankTimeout();
    }

    void warm() {
        if (scorer != null) {
            scorer.warm();
        }
    }

    /** What to retrieve. Every page that touches the candidates reranks all of them, so that the pages fit together. */
    Search firstStageOf(Search search) {
        SearchOptions options = search.options();
        return appliesTo(search) ? search.with(options.withRange(0, Math.max(candidates, options.end()))) : search;
    }

    /** The search's page. If the model fails, it is in the fused order and the result says so. */
    SearchResult apply(Search search, SearchResult fused, Duration timeLeft, Trace trace) {
        if (!appliesTo(search) || fused.hits().isEmpty()) {
            return fused;
        }
        List<Hit> best = fused.hits().stream().limit(candidates).toList();
        Duration allowed = timeLeft.isNegative() ? Duration.ZERO : Collections.min(List.of(timeLeft, timeout));
        Supplier<Optional<double[]>> scoring =
                () -> requireNonNull(scorer).scores(search.words(), best, allowed, trace);
        try {
            Optional<double[]> scores = isLocal ? shedder.run(search.ticket(), scoring) : scoring.get();
            if (scores.isPresent()) {
                return fused.withHits(search.options().page(reordered(fused.hits(), scores.get())));
            }
        } catch (ApiException shed) {
            // The hits are in hand, so an overloaded API still gives them.
        }
        return fused.withHits(search.options().page(fused.hits())).without("rerank");
    }

    private boolean appliesTo(Search search) {
        return scorer != null
                && search.mode() == SearchMode.HYBRID
                && search.options().offset() < candidates;
    }

    /** Hits beyond the candidates keep their order and take the lowest score, as the two scales cannot be compared. */
    private List<Hit> reordered(List<Hit> hits, double[] modelScores) {
        double[] scores = IntStream.range(0, modelScores.length)
                .mapToDouble(
                        i -> isLocal ? hits.get(i).score() + LOCAL_WEIGHT_PER_LOGIT * modelScores[i] : modelScores[i])
                .toArray();
        double lowest = Arrays.stream(scores).min().orElseThrow();
        return IntStream.range(0, hits.size())
                .mapToObj(i -> hits.get(i)
                        .withScores(
                                i < scores.length ? scores[i] : lowest,
                                hits.get(i).relevance()))
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .toList();
    }

    private static String checked(String name, Models models) {
        if (!models.names().contains(name) || !(models.spec(name) instanceof ModelSpec.Reranking)) {
            throw new IllegalArgumentException("lastro.search.reranker is " + name + ", but lastro.models." + name
                    + ".type is not rerank or onnx-rerank");
        }
        return name;
    }
}
