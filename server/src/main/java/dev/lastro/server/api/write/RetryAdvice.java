package dev.lastro.server.api.write;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.protocol.Lane;
import dev.lastro.server.api.status.FleetMonitor;
import java.time.Duration;
import java.util.random.RandomGenerator;
import org.springframework.stereotype.Component;

/** When a refused writer should come back. The jitter keeps those refused together from returning together. */
@Component
class RetryAdvice {

    /** A full quorum queue takes messages again once it has drained by about this share. */
    private static final double DRAIN_TO_REOPEN = 0.2;

    private static final double SECONDS_UNTIL_MEASURED = 2;
    private static final double SECONDS_WITHOUT_WORKERS = 15;
    private static final double SECONDS_FOR_BROKER = 2;
    private static final double MAX_SECONDS = 80;
    private static final double MAX_STRETCH = 1.5;

    private final FleetMonitor monitor;
    private final RandomGenerator random;

    RetryAdvice(FleetMonitor monitor, RandomGenerator random) {
        this.monitor = monitor;
        this.random = random;
    }

    Duration untilRoomIn(Lane lane) {
        return jittered(secondsUntilRoom(monitor.latest().lane(lane)));
    }

    Duration untilBrokerReturns() {
        return jittered(SECONDS_FOR_BROKER);
    }

    static double secondsUntilRoom(LaneStatus lane) {
        double drainRate = requireNonNullElse(lane.drainRate(), 0.0);
        if (requireNonNullElse(lane.consumers(), 0) == 0) {
            return SECONDS_WITHOUT_WORKERS;
        }
        if (drainRate == 0) {
            return SECONDS_UNTIL_MEASURED;
        }
        // By its depth and not its bound, since it may be the limit on bytes that was reached.
        return Math.min(MAX_SECONDS, DRAIN_TO_REOPEN * requireNonNullElse(lane.depth(), lane.maxLength()) / drainRate);
    }

    private Duration jittered(double seconds) {
        return Duration.ofMillis(Math.round(Math.max(1, seconds) * random.nextDouble(1, MAX_STRETCH) * 1_000));
    }
}
