package dev.lastro.text.answer;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How a semantic cache would have done on labelled pairs of questions, threshold by threshold. */
public record Calibration(List<Row> rows) {
    /** With fewer hits, or fewer pairs of different questions, a low rate of wrong hits is luck. */
    public static final int MIN_SAMPLE = 30;

    private static final int LOWEST_PERCENT = 80;
    private static final int HIGHEST_PERCENT = 99;
    private static final double PERCENT = 100;

    /** A pair is eligible if it passes the checks that a hit needs beside its cosine. */
    public record Pair(double cosine, boolean eligible, boolean same) {}

    /**
     * One threshold's results.
     *
     * @param hitRate the share of the paraphrases that hit
     * @param wrongHitRate the share of the hits that are different questions
     */
    public record Row(double threshold, long hits, long wrongHits, double hitRate, double wrongHitRate) {}

    public static Calibration of(List<Pair> pairs) {
        return new Calibration(IntStream.rangeClosed(LOWEST_PERCENT, HIGHEST_PERCENT)
                .mapToObj(percent -> row(pairs, percent / PERCENT))
                .toList());
    }

    /** The lowest threshold that has enough hits and keeps to the budget, as every higher one with enough does. */
    public Optional<Double> recommended(double errorBudget) {
        return rows.reversed().stream()
                .filter(row -> row.hits() >= MIN_SAMPLE)
                .takeWhile(row -> row.wrongHitRate() <= errorBudget)
                .map(Row::threshold)
                .min(Double::compare);
    }

    private static Row row(List<Pair> pairs, double threshold) {
        List<Pair> hits = pairs.stream()
                .filter(pair -> pair.eligible() && pair.cosine() >= threshold)
                .toList();
        long paraphrases = pairs.stream().filter(Pair::same).count();
        long right = hits.stream().filter(Pair::same).count();
        long wrong = hits.size() - right;
        return new Row(threshold, hits.size(), wrong, share(right, paraphrases), share(wrong, hits.size()));
    }

    private static double share(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }
}
