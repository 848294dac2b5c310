package dev.lastro.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Labelled pairs of questions, on which to measure the semantic cache.
 *
 * @param errorBudget the share of hits that may be wrong; 0.01 by default
 * @param enable whether to turn the cache on at the recommended threshold
 */
public record CalibrationRequest(
        @Nullable List<LabelledPair> pairs,
        @Nullable Double errorBudget,
        @Nullable Boolean enable) {
    /** Two questions, and whether they have the same answer. */
    public record LabelledPair(
            @Nullable String a,
            @Nullable String b,
            @Nullable Boolean same) {}

    public static CalibrationRequest of(List<LabelledPair> pairs) {
        return new CalibrationRequest(pairs, null, null);
    }

    public CalibrationRequest withErrorBudget(double share) {
        return new CalibrationRequest(pairs, share, enable);
    }

    public CalibrationRequest enabling() {
        return new CalibrationRequest(pairs, errorBudget, true);
    }
}
