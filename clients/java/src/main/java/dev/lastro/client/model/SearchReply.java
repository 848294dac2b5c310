package dev.lastro.client.model;

import java.util.List;

/**
 * What a search found.
 *
 * @param hits best first
 * @param degraded what it had to do without, such as {@code embedding}; empty if nothing
 * @param cache {@code miss}, {@code embedding} or {@code results}
 */
public record SearchReply(
        List<Hit> hits, List<String> degraded, int generation, String cache, Usage usage, String traceId) {}
