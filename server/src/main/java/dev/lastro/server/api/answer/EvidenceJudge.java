package dev.lastro.server.api.answer;

import dev.lastro.client.model.Hit;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.search.HitScorer;
import dev.lastro.server.api.search.SearchSettings;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides whether a search's hits are worth asking a model about. A second model reads those of a borderline question. */
@Component
class EvidenceJudge implements PeriodicJob {
    private static final Duration BETWEEN_WARMINGS = Duration.ofSeconds(2);
    private static final int RERANKED = 4;

    /** More, since the search may have ranked them with a model that does not know their language. */
    private static final int EMBEDDED = 8;

    /** @param degraded whether the second model failed */
    record Verdict(boolean strong, boolean degraded) {}

    private final @Nullable HitScorer reranker;
    private final @Nullable HitEmbedder embedder;
    private final Duration timeout;

    EvidenceJudge(AnswerSettings settings, SearchSettings search, Models models) {
        this.reranker = settings.borderlineReranker(models)
                .map(name -> new HitScorer(models, name, "Borderline questions"))
                .orElse(null);
        this.embedder = settings.borderlineEmbedder(models)
                .map(name -> new HitEmbedder(models, name))
                .orElse(null);
        this.timeout = search.rerankTimeout();
    }

    /** The hits are in the search's order. */
    Verdict judge(String question, List<Hit> hits, EvidenceThreshold threshold, Deadline deadline, Trace trace) {
        double best = hits.stream().mapToDouble(Hit::relevance).max().orElse(-1);
        Verdict byRelevance = new Verdict(threshold.isMetBy(best), /* degraded= */ false);
        if (!threshold.isBorderline(best)) {
            return byRelevance;
        }
        Duration allowed = Collections.min(List.of(timeout, deadline.share(2).left()));
        Optional<Double> logOdds;
        if (threshold.opinion() instanceof SecondOpinion.OfReranker opinion && reranker != null) {
            logOdds = reranker.scores(question, first(RERANKED, hits), allowed, trace)
                    .map(logits -> opinion.logOdds(Arrays.stream(logits).max().orElseThrow()));
        } else if (threshold.opinion() instanceof SecondOpinion.OfEmbedder opinion && embedder != null) {
            logOdds = embedder.nearestCosine(question, first(EMBEDDED, hits), allowed, trace)
                    .map(cosine -> opinion.logOdds(cosine, question));
        } else {
            return byRelevance;
        }
        boolean withoutIt = byRelevance.strong() || threshold.opinion().isIndispensable();
        return logOdds.map(added -> new Verdict(threshold.isMetBy(best, added), /* degraded= */ false))
                .orElse(new Verdict(withoutIt, /* degraded= */ true));
    }

    private static List<Hit> first(int count, List<Hit> hits) {
        return hits.stream().limit(count).toList();
    }

    @Override
    public Duration run() {
        if (embedder != null) {
            embedder.warm();
        }
        if (reranker != null) {
            reranker.warm();
        }
        return BETWEEN_WARMINGS;
    }
}
