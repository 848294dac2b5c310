package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/**
 * What a lane can expect under its load. The waits and the time to drain are null if it cannot keep up, or its work is held up.
 *
 * @param concurrencyMin the servers wanted with the least headroom, and {@code concurrencyMax} with ample headroom
 * @param queueBound the queue length that fits the tolerated wait; null if none was given
 */
public record Forecast(
        double arrivalRate,
        double arrivalVariation,
        double serviceSeconds,
        double serviceVariation,
        int servers,
        double capacity,
        double busy,
        double utilisation,
        int concurrencyMin,
        int concurrencyMax,
        @Nullable Double waitFactor,
        @Nullable Double waitSeconds,
        @Nullable Double drainSeconds,
        @Nullable Long queueBound,
        @Nullable String warning) {}
