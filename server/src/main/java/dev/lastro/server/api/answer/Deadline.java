package dev.lastro.server.api.answer;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** The moment by which a question has to have its reply. */
record Deadline(Instant at, InstantSource clock) {
    /** Zero once it has passed. */
    public Duration left() {
        Duration left = Duration.between(clock.instant(), at);
        return left.isNegative() ? Duration.ZERO : left;
    }

    public boolean hasPassed() {
        return left().isZero();
    }
}
