package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Checker;
import dev.lastro.bench.chaos.model.FinalState;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.LastroException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;

/**
 * Waits for Lastro to finish by itself. Its status is a sample, and may say idle a moment early, so an index that is
 * wrong is believed only once the status has said idle for some time.
 */
record FinalCheck(Inspection inspection, History history) {

    private static final Duration LONGEST = Duration.ofMinutes(10);
    private static final Duration SURELY_IDLE = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(500);

    /** Throws if the lanes do not drain. */
    FinalState await() {
        Instant deadline = Instant.now().plus(LONGEST);
        Instant busyAt = Instant.now();
        RuntimeException obstacle = null;
        while (Instant.now().isBefore(deadline)) {
            try {
                if (inspection.isIdle()) {
                    FinalState finalState = inspection.finalState();
                    if (Checker.broken(history, finalState).isEmpty()
                            || Instant.now().isAfter(busyAt.plus(SURELY_IDLE))) {
                        return finalState;
                    }
                } else {
                    busyAt = Instant.now();
                }
            } catch (LastroException | IllegalStateException | UncheckedIOException e) {
                // A busy API may shed the inspection too.
                obstacle = e;
            }
            Waiting.pause(POLL);
        }
        throw new IllegalStateException("Lastro was still busy " + LONGEST.toMinutes() + " minutes later", obstacle);
    }
}
