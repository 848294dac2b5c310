package dev.lastro.client.model;

import java.time.Instant;
import java.util.Map;

/** How searches and answers went since a time, over all API processes. */
public record TraceSummary(Instant since, Shares searches, Shares answers) {
    /** The requests of one kind. A share is from 0 to 1. */
    public record Shares(
            long requests,
            double degradedShare,
            double cachedShare,
            Map<String, Long> byStatus,
            Map<String, Long> byCache) {}
}
