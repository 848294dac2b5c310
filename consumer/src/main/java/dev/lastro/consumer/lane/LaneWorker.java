package dev.lastro.consumer.lane;

import dev.lastro.consumer.gate.ConcurrencyLimiter;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.indexing.BacklogLimiter;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.runtime.broker.Queues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.stereotype.Component;

/** This worker's share of one lane: it works through the lane's batches, and reports how that goes. */
public final class LaneWorker {

    private static final Duration TICK = Duration.ofMillis(100);

    private static final Duration WATCH_WINDOW = Duration.ofMillis(10);
    /** Messages this old have stood in the queue, and so does whatever is behind them. */
    private static final Duration STANDING_QUEUE = Duration.ofMillis(500);

    private static final Duration STALLED_AFTER = Duration.ofSeconds(2);

    /** What all the lanes of a worker have in common. */
    @Component
    record Parts(
            WorkerSettings settings,
            ConnectionFactory broker,
            Queues queues,
            DatabaseGate database,
            MessageCodec codec,
            DeliveryBuffer buffer,
            RefillSignal refill,
            DeliveryProcessor processor,
            MessageParker parker,
            BacklogLimiter backlogs,
            AccessAnnouncer announcer,
            BackpressureNotices notices,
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
                    supervisor.isClosing() ? List.of() : parts.buffer().take(lane, TICK, this::nextBatch);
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
        return isStalled() ? work(policy -> policy.forOtherCollections(Math.max(1, share.concurrency() - 1))) : TICK;
    }

    /** Spares a tenant that has just arrived the wait for a thread, which is as long as another's batch. */
    public Duration serveNewcomers() {
        return work(policy -> policy.forNewcomers(share.batchSize()));
    }

    /** Applies deletes. They have threads of their own, since every other thread may be waiting for a model or a parser. */
    public Duration deleteOnce() {
        return work(policy -> policy.deletes(share.concurrency() * share.prefetch()));
    }

    /**
     * A worker sees only its prefetch, so the writes that crowd it go to the table, to be taken from there in turns. The
     * broker then delivers what was queued behind them: other tenants' writes, and deletes.
     */
    public Duration deferExcess() {
        int window = consumer.window();
        List<Delivery> excess = supervisor.isWorking()
                ? parts.buffer().take(lane, Duration.ZERO, policy -> policy.excess(window))
                : List.of();
        if (excess.isEmpty()) {
            return WATCH_WINDOW;
        }
        try {
            parts.announcer().announce(excess);
            List<Delivery> deferred = parts.parker().defer(excess);
            if (!deferred.isEmpty()) {
                parts.refill().raise();
            }
            deferred.forEach(delivery -> meter.settled(delivery.sentAt()));
            deferred.forEach(parts.notices()::watch);
            if (!deferred.isEmpty()
                    && deferred.getLast()
                            .sentAt()
                            .isBefore(deferred.getLast().receivedAt().minus(STANDING_QUEUE))) {
                parts.backlogs().giveWay();
            }
            return deferred.isEmpty() ? TICK : Duration.ZERO;
        } finally {
            parts.buffer().finish(excess);
        }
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

    /** Work that needs no place in the gate. */
    private Duration work(Function<BatchPolicy, List<Delivery>> choice) {
        if (!supervisor.isWorking()) {
            return TICK;
        }
        List<Delivery> batch = parts.buffer().take(lane, TICK, choice);
        if (!batch.isEmpty()) {
            process(batch);
        }
        return Duration.ZERO;
    }

    /** Large messages narrow the window, and threads must not take all of that either. */
    private List<Delivery> nextBatch(BatchPolicy policy) {
        boolean hasRoom =
                2 * policy.bytesOfWindowInHand() < parts.settings().windowSize().toBytes();
        return policy.next(share.batchSize(), delivery -> hasRoom || !delivery.isFromBroker());
    }

    private void process(List<Delivery> batch) {
        long began = System.nanoTime();
        try {
            Duration used =
                    parts.processorTime().spentOn(() -> parts.processor().process(batch));
            int finished = (int) batch.stream().filter(Delivery::isFinished).count();
            meter.served(finished, batch.size(), Duration.ofNanos(System.nanoTime() - began), used);
            batch.stream().filter(Delivery::isFromBroker).forEach(delivery -> meter.settled(delivery.sentAt()));
        } finally {
            parts.buffer().finish(batch);
        }
        if (batch.stream().anyMatch(delivery -> !delivery.isFromBroker() && delivery.isFinished())) {
            parts.refill().raise();
        }
    }

    private Delivery read(byte[] body, Origin origin) {
        Delivery delivery =
                Delivery.read(parts.codec(), body, lane, origin, parts.clock().instant());
        meter.arrived(delivery.sentAt());
        return delivery;
    }

    private List<Delivery> heldFromBroker() {
        return parts.buffer().held(lane).stream().filter(Delivery::isFromBroker).toList();
    }

    private static Optional<Instant> oldest(List<Delivery> deliveries) {
        return deliveries.stream().map(Delivery::sentAt).min(Comparator.naturalOrder());
    }
}
