package dev.lastro.consumer.lane;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.gate.ConcurrencyLimiter;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.index.letter.Letter;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.runtime.broker.Queues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.stereotype.Component;

/** This worker's share of one lane: it works through the lane's batches, and reports how that goes. */
public final class LaneWorker {

    private static final Duration TICK = Duration.ofMillis(100);

    private static final Duration STALLED_AFTER = Duration.ofSeconds(2);
    private static final Letter.Waiting BLOCKED = Letter.Waiting.forRoom(
            Failure.Stage.QUEUE.label(),
            "blocked",
            "It made way for deletes while its collection's writes stood still");

    /** What all the lanes of a worker have in common. */
    @Component
    record Parts(
            WorkerSettings settings,
            ConnectionFactory broker,
            Queues queues,
            DatabaseGate database,
            MessageCodec codec,
            DeliveryBuffer buffer,
            DeliveryProcessor processor,
            MessageParker parker,
            ProcessorTime processorTime,
            Clock clock) {}

    private final Lane lane;
    private final Parts parts;
    private final WorkerSettings.Share share;
    private final ConcurrencyLimiter gate;
    private final LaneConsumer consumer;
    private final LaneSupervisor supervisor;
    private final LoadMeter meter;

    private volatile Instant lastTakenAt = Instant.MAX;

    LaneWorker(Lane lane, Parts parts) {
        this.lane = lane;
        this.parts = parts;
        this.share = parts.settings().share(lane);
        this.gate = parts.database().of(lane);
        this.meter = new LoadMeter(parts.clock());
        this.consumer = new LaneConsumer(lane, parts.settings(), parts.broker(), parts.buffer(), this::read);
        this.supervisor = new LaneSupervisor(lane, parts, consumer);
    }

    public Lane lane() {
        return lane;
    }

    public LaneSupervisor supervisor() {
        return supervisor;
    }

    /** Takes one batch, if the gate admits it and there is one, and sees it through. */
    public Duration workOnce() {
        Optional<ConcurrencyLimiter.Permit> admitted =
                supervisor.isClosing() ? Optional.empty() : gate.enter(DeliveryProcessor.urgencyOf(lane));
        if (admitted.isEmpty()) {
            return TICK;
        }
        try (ConcurrencyLimiter.Permit permit = admitted.get()) {
            List<Delivery> batch =
                    supervisor.isClosing() ? List.of() : parts.buffer().take(lane, batchSize(), TICK);
            if (!batch.isEmpty()) {
                lastTakenAt = parts.clock().instant();
                process(batch);
                permit.succeeded();
            }
            return Duration.ZERO;
        }
    }

    /**
     * A provider that hangs holds the lane's threads until its timeout shows it to be down. Meanwhile this pass, which
     * needs no place in the gate, does the work that has no part in that.
     */
    public Duration workAround() {
        List<Delivery> batch =
                isStalled() ? parts.buffer().takeUnrelated(lane, Math.max(1, share.concurrency() - 1)) : List.of();
        if (batch.isEmpty()) {
            return TICK;
        }
        process(batch);
        return Duration.ZERO;
    }

    /** Applies deletes. They have threads of their own, since every other thread may be waiting for a model or a parser. */
    public Duration deleteOnce() {
        if (!supervisor.isWorking()) {
            return TICK;
        }
        List<Delivery> batch = parts.buffer().takeDeletes(lane, share.concurrency() * share.prefetch(), TICK);
        if (!batch.isEmpty()) {
            process(batch);
        }
        return Duration.ZERO;
    }

    /**
     * While the live lane's threads stand still, the upserts that wait for them become waiting letters. The broker then
     * delivers what was queued behind them, which is how a delete gets through.
     */
    public Duration makeWay() {
        boolean queued = parts.queues()
                .reading(lane)
                .filter(reading -> reading.depth() > 0)
                .isPresent();
        List<Delivery> blocked = queued && isStalled() && parts.parker().hasRoom()
                ? parts.buffer().takeBlocked(lane)
                : List.of();
        try {
            blocked.forEach(delivery -> parts.parker().file(delivery, BLOCKED));
        } finally {
            parts.buffer().finish(blocked);
        }
        return blocked.isEmpty() ? TICK : Duration.ZERO;
    }

    /** The time before which all that this worker has taken is settled. What it holds may yet go back to the queue. */
    public Optional<Instant> caughtUpAt() {
        return oldest(heldFromBroker()).or(meter::newestSettled);
    }

    public WorkerReport.LaneReport report() {
        List<Delivery> held = heldFromBroker();
        return new WorkerReport.LaneReport(
                lane,
                share.concurrency(),
                supervisor.limit(),
                held.size() + consumer.unread(),
                oldest(held).orElse(null),
                meter.load());
    }

    private boolean isStalled() {
        return supervisor.isWorking()
                && lastTakenAt.isBefore(parts.clock().instant().minus(STALLED_AFTER));
    }

    /** Live batches leave some of the window free, or threads that hang would hold all of it. */
    private int batchSize() {
        return lane == Lane.LIVE ? Math.max(1, share.prefetch() - 1) : share.prefetch();
    }

    private void process(List<Delivery> batch) {
        long began = System.nanoTime();
        try {
            Duration used =
                    parts.processorTime().spentOn(() -> parts.processor().process(batch));
            int finished = (int) batch.stream().filter(Delivery::isFinished).count();
            meter.served(finished, batch.size(), Duration.ofNanos(System.nanoTime() - began), used);
            batch.stream()
                    .filter(delivery -> delivery.origin() instanceof Origin.Broker)
                    .forEach(delivery -> meter.settled(delivery.sentAt()));
        } finally {
            parts.buffer().finish(batch);
        }
    }

    private Delivery read(byte[] body, Origin origin) {
        Delivery delivery =
                Delivery.read(parts.codec(), body, lane, origin, parts.clock().instant());
        meter.arrived(delivery.sentAt());
        return delivery;
    }

    private List<Delivery> heldFromBroker() {
        return parts.buffer().held(lane).stream()
                .filter(delivery -> delivery.origin() instanceof Origin.Broker)
                .toList();
    }

    private static Optional<Instant> oldest(List<Delivery> deliveries) {
        return deliveries.stream().map(Delivery::sentAt).min(Comparator.naturalOrder());
    }
}
