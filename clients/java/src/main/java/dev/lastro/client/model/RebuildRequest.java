package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/** A new generation. What is left out is as in the active one. */
public record RebuildRequest(
        @Nullable String model,
        @Nullable Integer maxTokens,
        @Nullable Boolean dryRun) {
    public static final RebuildRequest LIKE_ACTIVE = new RebuildRequest(null, null, null);

    public RebuildRequest withModel(String other) {
        return new RebuildRequest(other, maxTokens, dryRun);
    }

    /** The longest passage. */
    public RebuildRequest withMaxTokens(int other) {
        return new RebuildRequest(model, other, dryRun);
    }

    /** Starts nothing, and only gives the estimate. */
    public RebuildRequest asDryRun() {
        return new RebuildRequest(model, maxTokens, true);
    }
}
