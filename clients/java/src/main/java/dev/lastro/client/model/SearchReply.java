package dev.lastro.client.model;

import java.util.List;

/**
 * What a search found.
 *
 * @param hits best first
 * @param degraded what it had to do without, such as {@code embedding}; empty if nothing
 * @param redacted the kinds of personal data that were taken out of the query, such as {@code email}
 * @param cache {@code miss}, {@code embedding} or {@code results}
 */
public record SearchReply(
        List<Hit> hits,
        List<String> degraded,
        List<String> redacted,
        int generation,
        String cache,
        Usage usage,
        String traceId) {}
