package dev.lastro.server.api.answer;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** The moment by which a question has to have its reply. */
record Deadline(Instant at, InstantSource clock) {

    /** Kept back from the models, for storing the answer and writing the reply. */
    private static final Duration TO_REPLY = Duration.ofMillis(150);

    static Deadline toReplyWithin(Duration timeout, InstantSource clock) {
        return new Deadline(clock.instant().plus(timeout).minus(TO_REPLY), clock);
    }

    /** Zero once it has passed. */
    public Duration left() {
        Duration left = Duration.between(clock.instant(), at);
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** An earlier one, by which one of so many parts of the time that is left has passed. */
    Deadline share(int parts) {
        return new Deadline(clock.instant().plus(left().dividedBy(parts)), clock);
    }

    public boolean hasPassed() {
        return left().isZero();
    }
}
