package dev.lastro.consumer.background;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.consumer.lane.Delivery;
import dev.lastro.consumer.lane.DeliveryBuffer;
import dev.lastro.consumer.lane.DeliveryProcessor;
import dev.lastro.consumer.lane.LaneWorker;
import dev.lastro.consumer.lane.Lanes;
import dev.lastro.consumer.lane.MessageParker;
import dev.lastro.consumer.lane.Origin;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.letter.RetryQueue;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.runtime.broker.Queues;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Gives waiting letters another try once their model is up and their lane is under half full. They go from the table
 * straight to the inbox: a trip through the queue could expire or be refused again, and would part them from their history.
 */
@Component
public class LetterRetryJob {

    private static final Duration WHEN_BUSY = Duration.ofMillis(20);
    private static final Duration WHEN_IDLE = Duration.ofMillis(500);
    private static final int LEASE_BYTES = 4 << 20;

    /** Two more crashes, each while it was tried alone, convict a suspect. */
    private static final int CRASHES_TO_CONVICT = RetryQueue.CRASHES_TO_SUSPECT + 2;

    private final WorkerId worker;
    private final WorkerSettings settings;
    private final Lanes lanes;
    private final Queues queues;
    private final DatabaseGate database;
    private final ModelGates models;
    private final CollectionStore collections;
    private final RetryQueue letters;
    private final DeliveryBuffer buffer;
    private final DeliveryProcessor processor;
    private final MessageParker parker;
    private final MessageCodec codec;
    private final Clock clock;

    LetterRetryJob(
            WorkerId worker,
            WorkerSettings settings,
            Lanes lanes,
            Queues queues,
            DatabaseGate database,
            ModelGates models,
            CollectionStore collections,
            RetryQueue letters,
            DeliveryBuffer buffer,
            DeliveryProcessor processor,
            MessageParker parker,
            MessageCodec codec,
            Clock clock) {
        this.worker = worker;
        this.settings = settings;
        this.lanes = lanes;
        this.queues = queues;
        this.database = database;
        this.models = models;
        this.collections = collections;
        this.letters = letters;
        this.buffer = buffer;
        this.processor = processor;
        this.parker = parker;
        this.codec = codec;
        this.clock = clock;
    }

    /** Gives back every lease, so that a clean shutdown is not taken for a crash. */
    public void releaseAll() {
        database.run(() -> letters.release(worker.value(), /* suspects= */ false, Set.of()));
        releaseSuspects();
    }

    Duration retryWaiting() {
        Set<Long> held = lanes.all().stream()
                .flatMap(lane -> heldLetters(lane.lane()))
                .map(LetterRetryJob::idOf)
                .collect(Collectors.toSet());
        database.run(() -> letters.release(worker.value(), /* suspects= */ false, held));
        // After an outage every heartbeat is old, and the other workers need their time to send a new one.
        if (database.unchangedFor().compareTo(Fleet.PRESUMED_DEAD) > 0) {
            database.run(letters::reclaim);
        }
        Set<String> stalled = stalledCollections();
        boolean busy = !held.isEmpty();
        for (LaneWorker lane : lanes.all()) {
            if (lane.supervisor().isWorking() && isUnderHalfFull(lane.lane())) {
                busy |= refill(lane, stalled);
            }
        }
        return busy ? WHEN_BUSY : WHEN_IDLE;
    }

    /** A pass of its own, because it waits for the bulk work in hand, and the other letters must not. */
    Duration trySuspects() {
        releaseSuspects();
        Set<String> stalled = stalledCollections();
        boolean busy = false;
        for (LaneWorker lane : lanes.all()) {
            if (lane.supervisor().isWorking() && isUnderHalfFull(lane.lane())) {
                busy |= trySuspect(new RetryQueue.Wanted(lane.lane(), stalled, true));
            }
        }
        return busy ? WHEN_BUSY : WHEN_IDLE;
    }

    private void releaseSuspects() {
        database.run(() -> letters.release(worker.value(), /* suspects= */ true, Set.of()));
    }

    private boolean refill(LaneWorker lane, Set<String> stalled) {
        List<Delivery> held = heldLetters(lane.lane()).toList();
        int room = lane.supervisor().limit() * settings.share(lane.lane()).prefetch() - held.size();
        int bytes = LEASE_BYTES
                - held.stream().mapToInt(delivery -> delivery.body().length).sum();
        if (room <= 0 || bytes <= 0) {
            return false;
        }
        RetryQueue.Wanted wanted = new RetryQueue.Wanted(lane.lane(), stalled, false);
        List<RetryQueue.Leased> leased = database.call(() -> letters.lease(worker.value(), wanted, room, bytes));
        leased.stream().map(this::deliveryOf).forEach(buffer::add);
        return !leased.isEmpty();
    }

    /** The lease is taken only once bulk work has stopped, so no crash counts against a letter that was only next. */
    private boolean trySuspect(RetryQueue.Wanted wanted) {
        boolean any = database.call(() -> letters.any(wanted));
        if (any) {
            processor.inIsolation(() -> database.call(() -> letters.lease(worker.value(), wanted, 1, LEASE_BYTES))
                    .forEach(this::tryOrConvict));
        }
        return any;
    }

    private void tryOrConvict(RetryQueue.Leased suspect) {
        if (suspect.crashes() < CRASHES_TO_CONVICT) {
            processor.process(List.of(deliveryOf(suspect)));
        } else {
            parker.file(
                    deliveryOf(suspect),
                    Letter.Dead.at(
                            clock.instant(),
                            Failure.Stage.PREPARE.label(),
                            "worker_crash",
                            "Workers died twice while this message was being tried alone"));
        }
    }

    private Set<String> stalledCollections() {
        return database.call(collections::all).stream()
                .filter(collection -> models.obstacle(collection.active()).isPresent())
                .map(CollectionView::name)
                .collect(Collectors.toSet());
    }

    private boolean isUnderHalfFull(Lane lane) {
        return queues.reading(lane)
                .filter(reading -> 2 * reading.depth() < reading.maxLength())
                .isPresent();
    }

    private Stream<Delivery> heldLetters(Lane lane) {
        return buffer.held(lane).stream().filter(delivery -> delivery.origin() instanceof Origin.Table);
    }

    private Delivery deliveryOf(RetryQueue.Leased letter) {
        return Delivery.read(
                codec,
                letter.body(),
                letter.lane(),
                new Origin.Table(letter.id(), letter.fingerprint(), letter.replayed(), letter.traceparent()),
                clock.instant());
    }

    private static long idOf(Delivery letter) {
        return ((Origin.Table) letter.origin()).letterId();
    }
}
