package dev.lastro.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the semantic cache would do, threshold by threshold.
 *
 * @param recommended null if no threshold keeps to the budget, or the pairs are too few to tell
 * @param semanticThreshold the one in force; null while the cache is off
 */
public record CalibrationReply(
        String model,
        double errorBudget,
        List<Threshold> items,
        @Nullable Double recommended,
        @Nullable Double semanticThreshold) {
    /**
     * One threshold's results.
     *
     * @param hitRate the share of the paraphrases that hit
     * @param wrongHitRate the share of the hits that are different questions
     */
    public record Threshold(double threshold, long hits, long wrongHits, double hitRate, double wrongHitRate) {}
}
