package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/**
 * One lane of the running fleet, seen as a queueing station.
 *
 * @param limitedBy what the forecast counts as a server: {@code threads} of the lane, or {@code processors}
 * @param forecast null if no document was finished in the last minute
 */
public record LaneCapacity(
        int workers,
        int workersRecommended,
        double arrivalRate,
        long backlog,
        double toleratedWaitSeconds,
        @Nullable String limitedBy,
        @Nullable Forecast forecast) {}
