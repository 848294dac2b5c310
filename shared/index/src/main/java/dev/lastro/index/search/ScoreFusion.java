package dev.lastro.index.search;

import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Orders candidates by a weighted sum of their two scores, each scaled to the range of the candidates at hand. */
final class ScoreFusion {

    private static final double VECTOR_WEIGHT_IN_KNOWN_LANGUAGE = 0.5;

    /** A model's vectors for a language that it was not trained on carry little more than spelling. */
    private static final double VECTOR_WEIGHT_IN_OTHER_LANGUAGE = 0.15;

    /** To a model all codes look alike, so the passage with the very code asked for must not depend on its cosine. */
    private static final double CODE_BONUS = 0.5;

    record Scored(Candidate candidate, double score) {}

    private ScoreFusion() {}

    static List<Scored> fuse(Collection<Candidate> candidates, boolean modelKnowsLanguage) {
        double weight = modelKnowsLanguage ? VECTOR_WEIGHT_IN_KNOWN_LANGUAGE : VECTOR_WEIGHT_IN_OTHER_LANGUAGE;
        ToDoubleFunction<Candidate> cosine = scaled(candidates, Candidate::cosine);
        ToDoubleFunction<Candidate> bm25 = scaled(candidates, Candidate::bm25);
        return rank(
                candidates,
                candidate -> weight * cosine.applyAsDouble(candidate)
                        + (1 - weight) * bm25.applyAsDouble(candidate)
                        + CODE_BONUS * candidate.codeShare());
    }

    static List<Scored> rank(Collection<Candidate> candidates, ToDoubleFunction<Candidate> score) {
        return candidates.stream()
                .map(candidate -> new Scored(candidate, score.applyAsDouble(candidate)))
                .sorted(Comparator.comparingDouble(Scored::score)
                        .reversed()
                        .thenComparingLong(scored -> scored.candidate().id()))
                .toList();
    }

    private static ToDoubleFunction<Candidate> scaled(
            Collection<Candidate> candidates, ToDoubleFunction<Candidate> score) {
        DoubleSummaryStatistics range = candidates.stream().mapToDouble(score).summaryStatistics();
        double width = range.getMax() - range.getMin();
        if (width == 0) {
            return candidate -> range.getMax() > 0 ? 1 : 0;
        }
        return candidate -> (score.applyAsDouble(candidate) - range.getMin()) / width;
    }
}
