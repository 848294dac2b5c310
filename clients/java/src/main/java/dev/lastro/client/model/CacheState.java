package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/** The semantic cache's threshold, which is null while it is off. */
public record CacheState(@Nullable Double semanticThreshold) {
    /** How many cached answers were forgotten. */
    public record Cleared(int count) {}
}
