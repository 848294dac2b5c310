package dev.lastro.index.search;

import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryWord;
import java.util.List;

/** Measures how far a passage has a query's words side by side, as the query has them. */
record Proximity(AnalysedQuery query, Bm25 bm25) {

    /** From 0 to 1. Each two neighbouring words of the query count fully in their order, and less the further apart. */
    double nearness(Match match) {
        List<QueryWord> words = query.words().stream()
                .filter(word -> word.word().kind().isSequential()
                        && !word.in(match.language()).isStopWord())
                .toList();
        double reached = 0;
        double possible = 0;
        for (int i = 1; i < words.size(); i++) {
            QueryWord first = words.get(i - 1);
            QueryWord second = words.get(i);
            double weight =
                    Math.min(bm25.importance(first, match.language()), bm25.importance(second, match.language()));
            possible += weight;
            reached += match.has(first) && match.has(second) ? weight * nearness(match, first, second) : 0;
        }
        return possible == 0 ? 0 : reached / possible;
    }

    /** The share of the quoted phrases that the passage has word for word. */
    double phrases(Match match) {
        return query.phrases().stream()
                .mapToDouble(phrase -> has(match, phrase) ? 1 : 0)
                .average()
                .orElse(0);
    }

    private static double nearness(Match match, QueryWord first, QueryWord second) {
        int gap = second.word().position() - first.word().position();
        return match.positionsOf(first)
                .flatMap(one -> match.positionsOf(second)
                        .filter(other -> other != one)
                        .map(other -> Math.abs(other - one - gap)))
                .mapToDouble(displacement -> 1.0 / (1 + displacement))
                .max()
                .orElse(0);
    }

    private static boolean has(Match match, List<QueryWord> phrase) {
        int first = phrase.getFirst().word().position();
        return match.positionsOf(phrase.getFirst())
                .anyMatch(start -> phrase.stream()
                        .allMatch(word -> match.positionsOf(word)
                                .anyMatch(position ->
                                        position - start == word.word().position() - first)));
    }
}
