package dev.lastro.server.api.answer;

import dev.lastro.client.model.Hit;
import dev.lastro.models.ModelException;
import dev.lastro.models.Reranker;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.search.Reranking;
import dev.lastro.server.api.search.SearchSettings;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Decides whether a search's hits are worth asking a model about. Near {@code min-evidence} the relevance parts on-topic
 * questions from off-topic ones poorly, so there a cross-encoder reads the best passages too.
 */
@Component
class EvidenceJudge implements PeriodicJob {
    private static final Logger log = LoggerFactory.getLogger(EvidenceJudge.class);
    private static final Duration BETWEEN_WARMINGS = Duration.ofSeconds(2);

    /** A relevance within this factor of the threshold is borderline. */
    private static final double BORDERLINE = 2;

    private static final int PASSAGES_READ = 4;

    /** The preset's logit that speaks neither for a question nor against it. It is low, as a passage need only be on the subject. */
    private static final double NEUTRAL_LOGIT = -4.9;

    private static final double WEIGHT_PER_LOGIT = 0.5;

    private final Models models;
    private final @Nullable String reranker;
    private final double needed;
    private final Duration timeout;
    private final AtomicReference<ModelException.@Nullable Kind> lastFailure = new AtomicReference<>();
    private volatile @Nullable Reranker loaded;

    EvidenceJudge(AnswerSettings settings, SearchSettings search, Models models) {
        this.models = models;
        this.reranker = settings.borderlineReranker(models).orElse(null);
        this.needed = settings.minEvidence();
        this.timeout = search.rerankTimeout();
    }

    /** The hits are in the search's order. Until the reranker is loaded, or if it fails, the relevance alone decides. */
    boolean isStrong(String question, List<Hit> hits, Deadline deadline, Trace trace) {
        if (hits.isEmpty()) {
            return false;
        }
        double best = hits.stream().mapToDouble(Hit::relevance).max().orElseThrow();
        Reranker model = loaded;
        if (model == null || best < needed / BORDERLINE || best >= needed * BORDERLINE) {
            return best >= needed;
        }
        List<String> passages =
                hits.stream().limit(PASSAGES_READ).map(Reranking::inContext).toList();
        Duration allowed = Collections.min(List.of(timeout, deadline.share(2).left()));
        try {
            double[] logits = trace.time("rerank", () -> model.scores(question, passages, allowed));
            lastFailure.set(null);
            return odds(best)
                            * Math.exp(WEIGHT_PER_LOGIT
                                    * (Arrays.stream(logits).max().orElseThrow() - NEUTRAL_LOGIT))
                    >= odds(needed);
        } catch (ModelException e) {
            report(e);
            return best >= needed;
        }
    }

    /** Fetches and loads the reranker, so that no question waits for that. */
    @Override
    public Duration run() {
        try {
            if (reranker != null) {
                loaded = models.reranker(reranker);
            }
        } catch (ModelException e) {
            report(e);
        }
        return BETWEEN_WARMINGS;
    }

    private void report(ModelException failure) {
        if (lastFailure.getAndSet(failure.kind()) != failure.kind()) {
            log.warn("Borderline questions are judged by their relevance alone. {}", failure.getMessage());
        }
    }

    private static double odds(double probability) {
        return probability / (1 - probability);
    }
}
