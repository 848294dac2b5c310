package dev.lastro.index.search;

import dev.lastro.text.language.Language;

/**
 * A hybrid search's score: a weighted sum of measures that each mean something by themselves. None is scaled to the
 * other candidates, so the best of a poor lot scores low, and a side that finds nothing good adds little.
 */
final class ScoreFusion {

    private static final double VECTOR_WEIGHT_IN_KNOWN_LANGUAGE = 0.6;

    /** A model's vectors for a language that it was not trained on carry little more than spelling. */
    private static final double VECTOR_WEIGHT_IN_OTHER_LANGUAGE = 0.35;

    /** And in another script, not even that. */
    private static final double VECTOR_WEIGHT_IN_OTHER_SCRIPT = 0.08;

    /** As a part of the keywords' weight. */
    private static final double NEARNESS_WEIGHT = 0.3;

    private static final double PHRASE_WEIGHT = 0.5;

    /** To a model all codes look alike, so the passage with the very code asked for must not depend on its cosine. */
    private static final double IDENTIFIER_WEIGHT = 0.35;

    private ScoreFusion() {}

    static double vectorWeight(Language language, boolean modelKnowsIt) {
        if (modelKnowsIt) {
            return VECTOR_WEIGHT_IN_KNOWN_LANGUAGE;
        }
        return language.usesLatinScript() ? VECTOR_WEIGHT_IN_OTHER_LANGUAGE : VECTOR_WEIGHT_IN_OTHER_SCRIPT;
    }

    static double score(Signals signals, double vectorWeight) {
        // Repeating the query's words is worth less and less, or a passage full of them would beat any meaning.
        double keywords = 2 * signals.keywords() / (signals.keywords() + 1) + NEARNESS_WEIGHT * signals.nearness();
        // Further than unrelated says next to nothing, and only orders what has no other signal.
        double closeness = Math.max(signals.closeness(), signals.closeness() / 10);
        return vectorWeight * closeness
                + (1 - vectorWeight) * keywords
                + PHRASE_WEIGHT * signals.phrases()
                + IDENTIFIER_WEIGHT * signals.identifiers();
    }
}
