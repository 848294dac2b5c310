package dev.lastro.client.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one request did. It has no field for any text of a question, a passage or an answer.
 *
 * @param kind {@code search}, {@code answer}, {@code verify} or {@code calibration}
 * @param status an answer's own; {@code ok} or {@code degraded} for a search; {@code failed} for an HTTP error; {@code cancelled} if the reader left
 * @param flaw why a reply was {@code unverified}
 * @param cache the cache that served the reply: for a search, the same as {@code retrievalCache}
 * @param stages milliseconds, by stage
 */
public record TraceRecord(
        String id,
        Instant at,
        String kind,
        String tenant,
        String collection,
        @Nullable Integer generation,
        String status,
        @Nullable String reason,
        @Nullable String flaw,
        List<String> degraded,
        String cache,
        String retrievalCache,
        double millis,
        Map<String, Double> stages,
        List<Long> passageIds,
        Usage usage) {}
