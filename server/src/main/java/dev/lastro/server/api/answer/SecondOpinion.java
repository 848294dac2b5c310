package dev.lastro.server.api.answer;

import dev.lastro.text.analysis.Analyser;

/** Which model reads the hits of a borderline question, and what its best score adds to the log odds of their relevance. */
sealed interface SecondOpinion {

    /** Between this multiple of the threshold and {@link #upTo}, on-topic and off-topic questions overlap. */
    double from();

    double upTo();

    /** Whether relevance alone misses so many paraphrases that, with the model down, a needless call is the lesser fault. */
    default boolean isIndispensable() {
        return false;
    }

    /**
     * On the scale of the preset {@code reranker}.
     *
     * @param shareAgainst how much a logit that speaks against the question counts, beside one that speaks for it
     */
    record OfReranker(double shareAgainst) implements SecondOpinion {
        /** It is low, as a passage need only be on the subject. */
        private static final double NEUTRAL_LOGIT = -4.9;

        private static final double WEIGHT_PER_LOGIT = 0.5;

        @Override
        public double from() {
            return 0.5;
        }

        @Override
        public double upTo() {
            return 2.5;
        }

        double logOdds(double logit) {
            return (logit < NEUTRAL_LOGIT ? shareAgainst : 1) * WEIGHT_PER_LOGIT * (logit - NEUTRAL_LOGIT);
        }
    }

    /** On the scale of the preset {@code multilingual}. */
    enum OfEmbedder implements SecondOpinion {
        IN_KNOWN_LANGUAGE(0.773, 0),

        /** This relevance misses every paraphrase, and has no penalty of its own for a long question. */
        IN_OTHER_LANGUAGE(0.763, 1);

        private static final double WEIGHT_OF_COSINE = 40;
        private static final double LONG_FROM_WORDS = 8;

        private final double neutralCosine;
        private final double lengthPenalty;

        OfEmbedder(double neutralCosine, double lengthPenalty) {
            this.neutralCosine = neutralCosine;
            this.lengthPenalty = lengthPenalty;
        }

        @Override
        public double from() {
            return 0.15;
        }

        @Override
        public double upTo() {
            return 5;
        }

        @Override
        public boolean isIndispensable() {
            return this == IN_OTHER_LANGUAGE;
        }

        double logOdds(double cosine, String question) {
            double length = Math.max(1, Analyser.foldedWords(question).size() / LONG_FROM_WORDS);
            return WEIGHT_OF_COSINE * (cosine - neutralCosine) - lengthPenalty * Math.log(length);
        }
    }
}
