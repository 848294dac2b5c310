package dev.lastro.index.search;

import java.util.Map;

/**
 * What BM25 needs to know of one tenant's passages in one generation.
 *
 * @param newestId the highest passage id that was counted
 * @param frequencies in how many passages each lexeme stands
 */
record TermStatistics(long passages, long newestId, double averageWords, Map<String, Integer> frequencies) {

    /** A lexeme that is missing is newer than the count or escaped its sample, and so is among the rarest. */
    int frequency(String lexeme) {
        return frequencies.getOrDefault(lexeme, 0);
    }

    double idf(String lexeme) {
        double frequency = Math.clamp(frequency(lexeme), 1, Math.max(1, passages));
        return Math.log(1 + (Math.max(1, passages) - frequency + 0.5) / (frequency + 0.5));
    }
}
