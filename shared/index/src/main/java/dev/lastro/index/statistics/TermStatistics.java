package dev.lastro.index.statistics;

import java.util.HashMap;
import java.util.Map;

/**
 * What BM25 needs to know of one tenant's passages, for the terms of one query.
 *
 * @param frequencies in how many passages each term stands. One that is missing stands in one at most, or is new
 */
public record TermStatistics(long passages, double averageLength, Map<String, Long> frequencies) {

    /** From frequencies that were found among a part of the corpus, or before it grew. */
    public static TermStatistics scaled(CorpusSize size, Map<String, Long> frequencies, double scale) {
        Map<String, Long> scaled = new HashMap<>();
        // Once says no more than never, and scaled up it would make a unique code look common.
        frequencies.forEach((term, passages) -> {
            if (passages > 1) {
                scaled.put(term, Math.round(passages * scale));
            }
        });
        long passages = Math.max(1, size.passages());
        return new TermStatistics(passages, Math.max(1, (double) size.words() / passages), scaled);
    }

    public long frequency(String term) {
        return Math.clamp(frequencies.getOrDefault(term, 1L), 1, passages);
    }

    public double idf(String term) {
        return idf(frequency(term));
    }

    public double maxIdf() {
        return idf(1);
    }

    private double idf(long frequency) {
        return Math.log(1 + (passages - frequency + 0.5) / (frequency + 0.5));
    }
}
