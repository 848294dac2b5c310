package dev.lastro.consumer.settings;

import dev.lastro.consumer.failure.RetrySettings;
import dev.lastro.protocol.Lane;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/**
 * The settings under {@code lastro.worker}.
 *
 * @param slowStartStep the least time that each step of a ramp is held
 * @param longPause how long PostgreSQL may be down before held messages go back to the broker
 * @param maxHold how long a message may be held at all; must be well under the broker's {@code consumer_timeout}
 * @param windowSize the most bytes of messages that one lane holds in memory
 * @param drainTimeout how long a shutdown waits for the work in hand
 */
@ConfigurationProperties("lastro.worker")
public record WorkerSettings(
        Share live,
        Share bulk,
        Duration slowStartStep,
        Duration longPause,
        Duration maxHold,
        DataSize windowSize,
        Duration drainTimeout,
        RetrySettings retry) {

    /**
     * A lane's share of the worker.
     *
     * @param concurrency its consumers, and the batches worked on at once; 0 leaves the lane to other workers
     * @param prefetch the messages that each consumer holds, which is twice the largest batch
     */
    public record Share(int concurrency, int prefetch) {

        /** Half of the window is in no thread's hands, so that a tenant's excess can be moved out of the others' way. */
        public int batchSize() {
            return Math.max(1, prefetch / 2);
        }
    }

    public WorkerSettings {
        check("live", live);
        check("bulk", bulk);
        if (live.concurrency() + bulk.concurrency() == 0) {
            throw new IllegalArgumentException("lastro.worker.live.concurrency and lastro.worker.bulk.concurrency are"
                    + " both 0, so this worker would do nothing");
        }
        if (longPause.compareTo(maxHold) > 0) {
            throw new IllegalArgumentException("lastro.worker.long-pause must not exceed lastro.worker.max-hold");
        }
    }

    public Share share(Lane lane) {
        return lane == Lane.LIVE ? live : bulk;
    }

    /** The lanes that this worker serves. */
    public List<Lane> lanes() {
        return Arrays.stream(Lane.values())
                .filter(lane -> share(lane).concurrency() > 0)
                .toList();
    }

    private static void check(String lane, Share share) {
        if (share.concurrency() < 0 || share.prefetch() < 1) {
            throw new IllegalArgumentException(
                    "lastro.worker." + lane + " needs a concurrency of 0 or more and a prefetch of 1 or more");
        }
    }
}
