package dev.lastro.index.search;

import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryWord;
import dev.lastro.text.language.Language;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Measures how far a passage has a query's words side by side, as the query has them. */
final class Proximity {

    /** Two neighbouring words of the query, which count as much as the less important one. */
    private record Pair(QueryWord first, QueryWord second, double weight) {}

    private final AnalysedQuery query;
    private final Bm25 bm25;
    private final Map<Language, List<Pair>> pairs = new EnumMap<>(Language.class);

    Proximity(AnalysedQuery query, Bm25 bm25) {
        this.query = query;
        this.bm25 = bm25;
    }

    /** From 0 to 1. Each two neighbouring words of the query count fully in their order, and less the further apart. */
    double nearness(Match match) {
        double reached = 0;
        double possible = 0;
        for (Pair pair : pairs.computeIfAbsent(match.language(), this::pairsIn)) {
            possible += pair.weight();
            if (match.has(pair.first()) && match.has(pair.second())) {
                reached += pair.weight() * nearness(match, pair.first(), pair.second());
            }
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

    private List<Pair> pairsIn(Language language) {
        List<QueryWord> words = query.words().stream()
                .filter(word ->
                        word.word().kind().isSequential() && !word.in(language).isStopWord())
                .toList();
        return IntStream.range(1, words.size())
                .mapToObj(i -> {
                    QueryWord first = words.get(i - 1);
                    QueryWord second = words.get(i);
                    return new Pair(
                            first,
                            second,
                            Math.min(bm25.importance(first, language), bm25.importance(second, language)));
                })
                .toList();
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
