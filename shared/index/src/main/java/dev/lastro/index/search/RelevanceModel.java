package dev.lastro.index.search;

import dev.lastro.text.analysis.QueryLanguage;
import dev.lastro.text.language.Language;
import org.jspecify.annotations.Nullable;

/**
 * Turns a passage's signals into a relevance from 0 to 1, on a logistic curve. Each curve reaches 0.3 at the strength
 * that best parts on-topic questions from off-topic ones; docs/search.md has the method.
 */
public enum RelevanceModel {
    /** The model knows the passage's language. */
    KNOWN_LANGUAGE,
    /** It knows the query's too, and that is another. */
    ACROSS_LANGUAGES,
    OTHER_LANGUAGE,
    WITHOUT_VECTOR;

    private static final double AT_THRESHOLD = 0.3;
    private static final double STEEPNESS = 6;

    /** With no words in common, on-topic and off-topic questions overlap widely, and the curve claims less either way. */
    private static final double STEEPNESS_ACROSS_LANGUAGES = 2;

    /** A long query comes close to any text on a neighbouring subject, and a short one stays far from its own answer. */
    private static final double LENGTH_PENALTY = 0.1;

    static RelevanceModel of(Query.@Nullable Vector vector, QueryLanguage query, Language passage) {
        if (vector == null) {
            return WITHOUT_VECTOR;
        }
        if (!vector.knows().test(passage)) {
            return OTHER_LANGUAGE;
        }
        return query.isForeignTo(passage, vector.knows()) ? ACROSS_LANGUAGES : KNOWN_LANGUAGE;
    }

    /** The query's length is in rare words, of which a common one is a fraction. */
    double relevance(Signals signals, double queryLength) {
        double closeness = signals.closeness();
        double coverage = signals.coverage();
        // Beside a vector that can be trusted, one word in common is often chance, so coverage counts by its square.
        double logit = switch (this) {
            case KNOWN_LANGUAGE ->
                STEEPNESS * (closeness + coverage * coverage - LENGTH_PENALTY * Math.log1p(queryLength) - 0.325);
            case ACROSS_LANGUAGES -> STEEPNESS_ACROSS_LANGUAGES * (closeness + coverage * coverage - 0.425);
            case OTHER_LANGUAGE -> STEEPNESS * (0.4 * closeness + coverage - 0.44);
            case WITHOUT_VECTOR -> STEEPNESS * (coverage - 0.36);
        };
        double odds = AT_THRESHOLD / (1 - AT_THRESHOLD) * Math.exp(logit);
        return odds / (1 + odds);
    }
}
