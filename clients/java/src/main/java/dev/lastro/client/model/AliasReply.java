package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/**
 * A switch that was made.
 *
 * @param previous the generation that is kept for a rollback
 * @param gate null if the quality gate was not asked
 */
public record AliasReply(
        int generation,
        @Nullable Integer previous,
        @Nullable GateVerdict gate) {}
