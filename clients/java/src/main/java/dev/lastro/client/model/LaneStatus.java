package dev.lastro.client.model;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * How one lane is doing. A figure that is not known is null.
 *
 * @param depth writes in the queue, deferred to their tenant's turn, or known to be in a worker's hands
 * @param inFlight those that workers hold
 * @param waiting letters that will be tried again by themselves
 * @param lagSeconds an upper bound on the age of the oldest work not yet done
 * @param drainRate documents finished a second, over the last minute
 * @param refusal why it refuses writes; null if it is not known to
 */
public record LaneStatus(
        @Nullable Long depth,
        @Nullable Long inFlight,
        long maxLength,
        @Nullable Long waiting,
        @Nullable Double lagSeconds,
        @Nullable Double drainRate,
        @Nullable Integer consumers,
        @Nullable Boolean paused,
        @Nullable String refusal) {

    /** As much of the undone work as is known. */
    public long backlog() {
        return requireNonNullElse(depth, 0L) + requireNonNullElse(waiting, 0L);
    }

    /** Pauses or resumes the work on a lane. */
    public record Pause(@Nullable Boolean paused) {}
}
