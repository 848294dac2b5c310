package dev.lastro.server.api.answer;

import dev.lastro.index.search.RelevanceModel;
import dev.lastro.text.analysis.Analyser;

/**
 * The relevance that a question's best hit needs. docs/answers.md says what the figures were fitted on.
 *
 * @param weightAgainst how much each logit of the reranker's that speaks against the question counts
 */
record EvidenceThreshold(double relevance, double weightAgainst) {
    /** Below this size, the fewer passages a tenant has, the less near the nearest of them comes by chance. */
    private static final double FULL_FROM_PASSAGES = 500;

    /** Any lower, and a passage that has nothing in common with the question would do. */
    private static final double LOWEST_FROM_PASSAGES = 8;

    /** Between these multiples of the threshold, on-topic and off-topic questions overlap. */
    private static final double NOISE = 0.5;

    private static final double CLEAR = 2.5;

    /** The logit of the preset {@code reranker} that speaks neither way. It is low, as a passage need only be on the subject. */
    private static final double NEUTRAL_LOGIT = -4.9;

    private static final double WEIGHT_PER_LOGIT = 0.5;

    /** The threshold's odds fall with these powers of a tenant's size. */
    private static final double IN_KNOWN_LANGUAGE = 0.45;

    private static final double IN_OTHER_LANGUAGE = 1.0 / 3;

    /** A few words that the model does not know, and that no passage has, may be about anything. */
    private static final double TERSE_IN_OTHER_LANGUAGE = 2.0 / 3;

    private static final int TERSE_UP_TO_WORDS = 6;

    /** @param curve the one that gave the question's best hit its relevance */
    static EvidenceThreshold of(double minEvidence, String question, long passages, RelevanceModel curve) {
        double size = Math.clamp((double) passages, LOWEST_FROM_PASSAGES, FULL_FROM_PASSAGES) / FULL_FROM_PASSAGES;
        return switch (curve) {
            // The reranker wants the answer spelt out. Among few passages, the vector tells the subject better.
            case KNOWN_LANGUAGE ->
                new EvidenceThreshold(
                        withOddsTimes(minEvidence, Math.pow(size, IN_KNOWN_LANGUAGE)),
                        WEIGHT_PER_LOGIT * Math.sqrt(size));
            case OTHER_LANGUAGE -> {
                boolean isTerse = Analyser.foldedWords(question).size() <= TERSE_UP_TO_WORDS;
                double power = isTerse ? TERSE_IN_OTHER_LANGUAGE : IN_OTHER_LANGUAGE;
                yield new EvidenceThreshold(withOddsTimes(minEvidence, Math.pow(size, power)), WEIGHT_PER_LOGIT);
            }
            // On these curves, an unrelated passage would pass a lower threshold.
            case ACROSS_LANGUAGES, WITHOUT_VECTOR -> new EvidenceThreshold(minEvidence, WEIGHT_PER_LOGIT);
        };
    }

    /** Whether a passage is too weak to be worth its place in a prompt. */
    boolean isNoise(double found) {
        return found < NOISE * relevance;
    }

    boolean isBorderline(double found) {
        return !isNoise(found) && found < CLEAR * relevance;
    }

    boolean isMetBy(double found) {
        return found >= relevance;
    }

    /** The same, given the highest logit that the reranker has for the question's passages. */
    boolean isMetBy(double found, double logit) {
        double weight = logit < NEUTRAL_LOGIT ? weightAgainst : WEIGHT_PER_LOGIT;
        return isMetBy(withOddsTimes(found, Math.exp(weight * (logit - NEUTRAL_LOGIT))));
    }

    private static double withOddsTimes(double probability, double factor) {
        return probability * factor / (probability * factor + 1 - probability);
    }
}
