package dev.lastro.server.api.answer;

/** The relevance that a question's best hit needs. docs/answers.md says what the figures were fitted on. */
record EvidenceThreshold(double relevance) {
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

    static EvidenceThreshold amongPassages(double minEvidence, long passages) {
        double size = Math.clamp((double) passages, LOWEST_FROM_PASSAGES, FULL_FROM_PASSAGES) / FULL_FROM_PASSAGES;
        return new EvidenceThreshold(withOddsTimes(minEvidence, Math.cbrt(size)));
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
        return isMetBy(withOddsTimes(found, Math.exp(WEIGHT_PER_LOGIT * (logit - NEUTRAL_LOGIT))));
    }

    private static double withOddsTimes(double probability, double factor) {
        return probability * factor / (probability * factor + 1 - probability);
    }
}
