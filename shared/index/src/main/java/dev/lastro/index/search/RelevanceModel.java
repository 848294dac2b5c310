package dev.lastro.index.search;

import dev.lastro.text.language.Language;
import org.jspecify.annotations.Nullable;

/**
 * Turns a passage's signals into a relevance from 0 to 1, on a logistic curve. Each curve reaches 0.3 at the strength
 * that best parts on-topic questions from off-topic ones; docs/search.md has the method.
 */
enum RelevanceModel {
    /** One word in common is often chance, so coverage counts by its square. */
    KNOWN_LANGUAGE(1, 0.7, 2, 0.45),
    OTHER_LANGUAGE(0.4, 1, 1, 0.4),
    WITHOUT_VECTOR(0, 1, 1, 0.36);

    private static final double AT_THRESHOLD = 0.3;
    private static final double STEEPNESS = 6;

    private final double closenessWeight;
    private final double coverageWeight;
    private final int coverageExponent;
    private final double threshold;

    RelevanceModel(double closenessWeight, double coverageWeight, int coverageExponent, double threshold) {
        this.closenessWeight = closenessWeight;
        this.coverageWeight = coverageWeight;
        this.coverageExponent = coverageExponent;
        this.threshold = threshold;
    }

    static RelevanceModel of(Query.@Nullable Vector vector, Language passage) {
        if (vector == null) {
            return WITHOUT_VECTOR;
        }
        return vector.knows().test(passage) ? KNOWN_LANGUAGE : OTHER_LANGUAGE;
    }

    double relevance(Signals signals) {
        double strength =
                closenessWeight * signals.closeness() + coverageWeight * Math.pow(signals.coverage(), coverageExponent);
        double odds = AT_THRESHOLD / (1 - AT_THRESHOLD) * Math.exp(STEEPNESS * (strength - threshold));
        return odds / (1 + odds);
    }
}
