package dev.lastro.measures.relevance;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** One ranking of documents against known judgements, each measure over the first ten. */
public record Relevance(double ndcg, double recall, double reciprocalRank) {

    private static final int DEPTH = 10;

    /**
     * Scores a document by its best passage.
     *
     * @param hits the id of each hit's document, best first, repeats included
     * @param grades by document id; above zero is relevant, and is the document's gain
     */
    public static Relevance of(List<String> hits, Map<String, Integer> grades) {
        List<Integer> found = hits.stream()
                .distinct()
                .limit(DEPTH)
                .map(id -> Math.max(0, grades.getOrDefault(id, 0)))
                .toList();
        List<Integer> relevant = grades.values().stream()
                .filter(grade -> grade > 0)
                .sorted(Comparator.reverseOrder())
                .toList();
        OptionalInt first = IntStream.range(0, found.size())
                .filter(rank -> found.get(rank) > 0)
                .findFirst();
        if (first.isEmpty()) {
            return new Relevance(0, 0, 0);
        }
        return new Relevance(
                discountedGain(found) / discountedGain(relevant),
                (double) found.stream().filter(grade -> grade > 0).count() / relevant.size(),
                1.0 / (first.getAsInt() + 1));
    }

    private static double discountedGain(List<Integer> gains) {
        return IntStream.range(0, Math.min(DEPTH, gains.size()))
                .mapToDouble(rank -> gains.get(rank) * Math.log(2) / Math.log(rank + 2))
                .sum();
    }
}
