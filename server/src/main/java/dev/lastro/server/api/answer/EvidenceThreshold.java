package dev.lastro.server.api.answer;

import dev.lastro.index.search.RelevanceModel;

/**
 * The relevance that a question's best hit needs, and whose opinion counts when it is near that. docs/answers.md says what the
 * figures were fitted on.
 */
record EvidenceThreshold(double relevance, SecondOpinion opinion) {
    /** Below this size, the fewer passages a tenant has, the less near the nearest of them comes by chance. */
    private static final double FULL_FROM_PASSAGES = 500;

    /** Any lower, and a passage that has nothing in common with the question would do. */
    private static final double LOWEST_FROM_PASSAGES = 8;

    /** Among so few, it is enough to be on a passage's subject, which a vector tells. A reranker wants the answer spelt out. */
    private static final int FEW_PASSAGES = 100;

    private static final double NOISE = 0.5;

    /** The threshold's odds fall with these powers of a tenant's size. */
    private static final double IN_KNOWN_LANGUAGE = 0.43;

    private static final double IN_OTHER_LANGUAGE = 1.0 / 3;

    /**
     * @param queries how many of the message's sentences were searched for alone, each with its own chance at every passage
     * @param curve the one that gave the question's best hit its relevance
     */
    static EvidenceThreshold of(double minEvidence, long passages, int queries, RelevanceModel curve) {
        double size =
                Math.clamp((double) passages * queries, LOWEST_FROM_PASSAGES, FULL_FROM_PASSAGES) / FULL_FROM_PASSAGES;
        boolean hasFew = passages <= FEW_PASSAGES;
        return switch (curve) {
            case KNOWN_LANGUAGE ->
                new EvidenceThreshold(
                        withOddsTimes(minEvidence, Math.pow(size, IN_KNOWN_LANGUAGE)),
                        hasFew
                                ? SecondOpinion.OfEmbedder.IN_KNOWN_LANGUAGE
                                : new SecondOpinion.OfReranker(Math.sqrt(size)));
            case OTHER_LANGUAGE ->
                new EvidenceThreshold(
                        withOddsTimes(minEvidence, Math.pow(size, IN_OTHER_LANGUAGE)),
                        hasFew ? SecondOpinion.OfEmbedder.IN_OTHER_LANGUAGE : new SecondOpinion.OfReranker(1));
            // On these curves, an unrelated passage would pass a lower threshold.
            case ACROSS_LANGUAGES, WITHOUT_VECTOR ->
                new EvidenceThreshold(minEvidence, new SecondOpinion.OfReranker(1));
        };
    }

    /**
     * The relevance that a passage needs to be worth its place in a prompt. It is lower when a second opinion has admitted a
     * paraphrase for which the search has nothing better.
     */
    double floor(double best, boolean isAdmitted) {
        return (isAdmitted && best < NOISE * relevance ? opinion.from() : NOISE) * relevance;
    }

    boolean isBorderline(double found) {
        return found >= opinion.from() * relevance && found < opinion.upTo() * relevance;
    }

    boolean isMetBy(double found) {
        return found >= relevance;
    }

    /** The same, once a second opinion has added to the relevance's log odds. */
    boolean isMetBy(double found, double logOdds) {
        return isMetBy(withOddsTimes(found, Math.exp(logOdds)));
    }

    private static double withOddsTimes(double probability, double factor) {
        return probability * factor / (probability * factor + 1 - probability);
    }
}
