package dev.lastro.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The questions that a switch must not answer worse; at most 1,000.
 *
 * @param tolerance how far their mean nDCG@10 may drop; 0.02 by default
 */
public record GoldenRequest(
        @Nullable Double tolerance, @Nullable List<GoldenQuestion> questions) {
    /** A question, asked in this tenant with these groups, and the ids of the documents that answer it. */
    public record GoldenQuestion(
            @Nullable String question,
            @Nullable String tenant,
            @Nullable List<String> groups,
            @Nullable List<String> expected) {}

    public static GoldenRequest of(List<GoldenQuestion> questions) {
        return new GoldenRequest(null, questions);
    }

    public GoldenRequest withTolerance(double other) {
        return new GoldenRequest(other, questions);
    }
}
