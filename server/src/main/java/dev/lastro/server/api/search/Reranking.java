package dev.lastro.server.api.search;

import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.cost.Tokens;
import dev.lastro.models.ModelException;
import dev.lastro.models.Reranker;
import dev.lastro.models.registry.Models;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Has a reranking model, if one is configured, put the best of a hybrid search's passages in order. */
@Component
class Reranking {

    /** A reranker reads every passage against the query, so its time grows with their number. */
    private static final int CANDIDATES = 30;

    /** Servers do not agree on how to report what a reranking took, so it is estimated. */
    private static final int CHARS_PER_TOKEN = 4;

    private final @Nullable Reranker model;
    private final Duration timeout;

    Reranking(SearchSettings settings, Models models) {
        this.model = settings.reranker() == null || settings.reranker().isBlank()
                ? null
                : named(settings.reranker(), models);
        this.timeout = settings.rerankTimeout();
    }

    /** How many passages to retrieve for the search. */
    int candidatesFor(Search search) {
        return model == null || search.mode() != SearchMode.HYBRID ? search.k() : Math.max(CANDIDATES, search.k());
    }

    /** The search's k hits. If the model fails, they are in the fused order and the result says so. */
    SearchResult apply(Search search, SearchResult fused, Duration timeLeft, Trace trace) {
        if (model == null || search.mode() != SearchMode.HYBRID || fused.hits().isEmpty()) {
            return fused;
        }
        try {
            Duration allowed = timeLeft.compareTo(timeout) < 0 ? timeLeft : timeout;
            List<Hit> reordered = trace.time("rerank", () -> reorder(model, search.text(), fused.hits(), allowed));
            long characters = first(CANDIDATES, fused.hits()).stream()
                    .mapToLong(hit -> search.text().length() + inContext(hit).length())
                    .sum();
            trace.spent(new Tokens(model.name(), characters / CHARS_PER_TOKEN, 0));
            return fused.withHits(first(search.k(), reordered));
        } catch (ModelException e) {
            return fused.withHits(first(search.k(), fused.hits())).without("rerank");
        }
    }

    /** Hits beyond the candidates keep their order and take the lowest score, as the two scales cannot be compared. */
    private static List<Hit> reorder(Reranker model, String query, List<Hit> hits, Duration timeout) {
        List<Hit> candidates = first(CANDIDATES, hits);
        double[] scores = model.scores(
                query, candidates.stream().map(Reranking::inContext).toList(), timeout);
        double lowest = Arrays.stream(scores).min().orElseThrow();
        return IntStream.range(0, hits.size())
                .mapToObj(i -> hits.get(i).withScore(i < scores.length ? scores[i] : lowest))
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .toList();
    }

    private static String inContext(Hit hit) {
        return hit.title() == null ? hit.text() : hit.title() + "\n" + hit.text();
    }

    private static List<Hit> first(int count, List<Hit> hits) {
        return hits.subList(0, Math.min(count, hits.size()));
    }

    private static Reranker named(String name, Models models) {
        try {
            return models.reranker(name);
        } catch (ModelException e) {
            throw new IllegalArgumentException(
                    "lastro.search.reranker is " + name + ", but lastro.models." + name + ".type is not rerank", e);
        }
    }
}
