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
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides whether a search's hits are worth asking a model about. A cross-encoder reads those of a borderline question. */
@Component
class EvidenceJudge implements PeriodicJob {
    private static final Duration BETWEEN_WARMINGS = Duration.ofSeconds(2);
    private static final int PASSAGES_READ = 4;

    /** @param degraded whether the relevance had to decide alone, because the reranker failed */
    record Verdict(boolean strong, boolean degraded) {}

    private final @Nullable HitScorer reranker;
    private final Duration timeout;

    EvidenceJudge(AnswerSettings settings, SearchSettings search, Models models) {
        this.reranker = settings.borderlineReranker(models)
                .map(name -> new HitScorer(models, name, "Borderline questions"))
                .orElse(null);
        this.timeout = search.rerankTimeout();
    }

    /** The hits are in the search's order. */
    Verdict judge(String question, List<Hit> hits, EvidenceThreshold threshold, Deadline deadline, Trace trace) {
        double best = hits.stream().mapToDouble(Hit::relevance).max().orElse(-1);
        if (reranker == null || !threshold.isBorderline(best)) {
            return new Verdict(threshold.isMetBy(best), /* degraded= */ false);
        }
        Duration allowed = Collections.min(List.of(timeout, deadline.share(2).left()));
        return reranker.scores(question, hits.stream().limit(PASSAGES_READ).toList(), allowed, trace)
                .map(logits -> Arrays.stream(logits).max().orElseThrow())
                .map(logit -> new Verdict(threshold.isMetBy(best, logit), /* degraded= */ false))
                .orElse(new Verdict(threshold.isMetBy(best), /* degraded= */ true));
    }

    @Override
    public Duration run() {
        if (reranker != null) {
            reranker.warm();
        }
        return BETWEEN_WARMINGS;
    }
}
