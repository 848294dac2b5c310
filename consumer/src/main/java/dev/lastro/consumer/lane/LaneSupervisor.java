package dev.lastro.consumer.lane;

import dev.lastro.consumer.gate.ConcurrencyLimiter;
import dev.lastro.protocol.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides whether a lane takes work, and keeps its consumers attached accordingly. */
public final class LaneSupervisor {

    private static final Logger log = LoggerFactory.getLogger(LaneSupervisor.class);
    private static final Duration TICK = Duration.ofMillis(100);

    private final Lane lane;
    private final LaneWorker.Parts parts;
    private final ConcurrencyLimiter gate;
    private final LaneConsumer consumer;

    /** Null until the first heartbeat has read it, so that a worker that starts during maintenance takes nothing. */
    private volatile @Nullable Boolean paused;

    private volatile boolean closing;
    private volatile boolean lostConsumers = true;

    LaneSupervisor(Lane lane, LaneWorker.Parts parts, LaneConsumer consumer) {
        this.lane = lane;
        this.parts = parts;
        this.gate = parts.database().of(lane);
        this.consumer = consumer;
    }

    /** Attaches the consumers when there can be work, and closes them when their messages are better off in the queue. */
    public Duration supervise() {
        if (!shouldConsume()) {
            consumer.stopAccepting();
            parts.buffer().evict(lane);
        } else if (holdsTooLong()) {
            consumer.narrow();
            parts.buffer().evict(lane);
        }
        if (consumer.hasConsumers() && consumer.isSpent()) {
            consumer.detach();
        }
        if (!consumer.hasConsumers()
                && shouldConsume()
                && parts.database().isOpen()
                && parts.queues().isUp()) {
            consumer.attach();
        }
        restartRampDuringGap();
        return TICK;
    }

    public boolean isAttachedOrPaused() {
        return Objects.equals(paused, true) || consumer.isAttached();
    }

    /** Whether it takes new work, from the queue or from the letters. */
    public boolean isWorking() {
        return shouldConsume() && parts.database().isOpen();
    }

    /** How many batches the lane may work on at once now. */
    public int limit() {
        return isWorking() && !lostConsumers ? gate.limit() : 0;
    }

    public void setPaused(boolean now) {
        if (paused == null ? now : paused != now) {
            log.info("The {} lane is {}", lane.routingKey(), now ? "paused" : "resumed");
        }
        paused = now;
    }

    public void closeIntake() {
        closing = true;
        consumer.stopAccepting();
        parts.buffer().evict(lane);
    }

    public void detach() {
        consumer.detach();
    }

    boolean isClosing() {
        return closing;
    }

    /** Messages are held through a short outage, since every return to the queue counts against their delivery limit. */
    private boolean shouldConsume() {
        boolean longPause = !parts.database().isOpen()
                && parts.database().unchangedFor().compareTo(parts.settings().longPause()) > 0;
        return Objects.equals(paused, false) && !closing && !longPause;
    }

    private boolean holdsTooLong() {
        Instant limit = parts.clock().instant().minus(parts.settings().maxHold());
        return parts.buffer().hasWaitedSince(lane, limit);
    }

    /** For as long as the gap lasts, or letters that were in hand would climb the ramp before the queue's backlog returns. */
    private void restartRampDuringGap() {
        lostConsumers = !consumer.isAttached();
        if (lostConsumers) {
            gate.restart();
        }
    }
}
