package dev.lastro.client.model;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A rebuild that has started. The generation is null in a dry run. */
public record RebuildReply(@Nullable Integer generation, String model, int maxTokens, Estimate estimate) {
    /**
     * What it will take, judged from the active generation's passages. Another tokenizer counts a little differently.
     *
     * @param tokens those that have to be embedded: none if a generation with the same model and chunking has their vectors
     * @param cost at the model's configured price; null if it has none
     */
    public record Estimate(
            long documents,
            long passages,
            long tokens,
            @Nullable BigDecimal cost) {}
}
