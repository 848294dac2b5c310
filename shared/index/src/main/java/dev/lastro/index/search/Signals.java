package dev.lastro.index.search;

import dev.lastro.text.analysis.Word;
import org.jspecify.annotations.Nullable;

/**
 * How well one passage matches a query, on scales that mean the same from one search to the next.
 *
 * @param closeness of the vectors: 0 for unrelated text or without a vector, and 1 for the same text
 * @param keywords BM25, scaled so that 1 is a passage of average length that has each word once
 * @param coverage the share of the query's words that it has, the rare ones counting most
 * @param nearness how far it has them side by side
 * @param phrases the share of the quoted phrases that it has
 * @param identifiers the share of the query's rare identifiers that it has whole
 */
record Signals(
        double closeness, double keywords, double coverage, double nearness, double phrases, double identifiers) {

    /** An identifier that more passages than this have names a topic, not a thing. */
    private static final int RARE_IDENTIFIER_PASSAGES = 10;

    static Signals of(Match match, Query.@Nullable Vector vector, Bm25 bm25, Proximity proximity) {
        double identifiers = bm25.words().stream()
                .filter(word ->
                        word.word().kind() == Word.Kind.IDENTIFIER && bm25.frequency(word) <= RARE_IDENTIFIER_PASSAGES)
                .mapToDouble(word -> match.has(word) ? 1 : 0)
                .average()
                .orElse(0);
        return new Signals(
                vector == null ? 0 : vector.closeness(match.cosine()),
                bm25.normalised(match),
                bm25.coverage(match),
                proximity.nearness(match),
                proximity.phrases(match),
                identifiers);
    }
}
