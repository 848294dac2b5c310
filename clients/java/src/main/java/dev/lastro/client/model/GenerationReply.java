package dev.lastro.client.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A generation and how far it is.
 *
 * @param pending documents whose passages it has yet to make, of which {@code failed} failed at their last try
 * @param progress from 0 to 1; a generation that is still building at 1 is building its HNSW index
 * @param etaSeconds while it is building, at its pace so far
 * @param gate the quality gate's last verdict on it
 */
public record GenerationReply(
        int generation,
        GenerationState state,
        String model,
        int maxTokens,
        long documents,
        long pending,
        long failed,
        @Nullable String error,
        double progress,
        @Nullable Long etaSeconds,
        Instant createdAt,
        @Nullable GateVerdict gate) {}
