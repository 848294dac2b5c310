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
import dev.lastro.consumer.lane.RefillSignal;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.letter.RetryQueue;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.runtime.limits.FairShare;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Gives waiting letters their turn, tenant by tenant, once their model is up. They go from the table
 * straight to the delivery buffer: a trip through the queue could expire or be refused again, and would part them from their history.
 */
@Component
public class LetterRetryJob {

    /** For the letters that no signal announces: other workers', replayed ones, and those whose model is back. */
    private static final Duration BETWEEN_POLLS = Duration.ofMillis(100);

    private static final Duration BETWEEN_SUSPECTS = Duration.ofMillis(20);
    private static final Duration BETWEEN_REVIEWS = Duration.ofMillis(500);

    /** Two more crashes, each while it was tried alone, convict a suspect. */
    private static final int CRASHES_TO_CONVICT = RetryQueue.CRASHES_TO_SUSPECT + 2;

    private final WorkerId worker;
    private final WorkerSettings settings;
    private final Lanes lanes;

    private final DatabaseGate database;
    private final ModelGates models;
    private final CollectionStore collections;
    private final RetryQueue letters;
    private final DeliveryBuffer buffer;
    private final RefillSignal refillSignal;
    private final DeliveryProcessor processor;
    private final MessageParker parker;
    private final MessageCodec codec;
    private final Clock clock;
    private final Supplier<FairShare> shares;
    private final RandomGenerator random;
    private Instant nextReview = Instant.MIN;

    LetterRetryJob(
            WorkerId worker,
            WorkerSettings settings,
            Lanes lanes,
            DatabaseGate database,
            ModelGates models,
            CollectionStore collections,
            RetryQueue letters,
            DeliveryBuffer buffer,
            RefillSignal refillSignal,
            DeliveryProcessor processor,
            MessageParker parker,
            MessageCodec codec,
            Clock clock,
            Supplier<FairShare> shares,
            RandomGenerator random) {
        this.worker = worker;
        this.settings = settings;
        this.lanes = lanes;

        this.database = database;
        this.models = models;
        this.collections = collections;
        this.letters = letters;
        this.buffer = buffer;
        this.refillSignal = refillSignal;
        this.processor = processor;
        this.parker = parker;
        this.codec = codec;
        this.clock = clock;
        this.shares = shares;
        this.random = random;
    }

    /** Gives back every lease, so that a clean shutdown is not taken for a crash. */
    public void releaseAll() {
        database.run(() -> letters.release(worker.value(), /* suspects= */ false, Set.of()));
        releaseSuspects();
    }

    Duration retryWaiting() {
        if (clock.instant().isAfter(nextReview)) {
            reviewLeases();
            nextReview = clock.instant().plus(BETWEEN_REVIEWS);
        }
        lanes.all().stream().filter(lane -> lane.supervisor().isWorking()).forEach(this::refill);
        refillSignal.await(BETWEEN_POLLS);
        return Duration.ZERO;
    }

    /** A pass of its own, because it waits for the bulk work in hand, and the other letters must not. */
    Duration trySuspects() {
        releaseSuspects();
        Set<String> stalled = stalledCollections();
        boolean busy = false;
        for (LaneWorker lane : lanes.all()) {
            busy |= lane.supervisor().isWorking() && trySuspect(lane.lane(), stalled);
        }
        return busy ? BETWEEN_SUSPECTS : BETWEEN_REVIEWS;
    }

    private void releaseSuspects() {
        database.run(() -> letters.release(worker.value(), /* suspects= */ true, Set.of()));
    }

    /** On the thread that takes the leases, so that none is given back between its taking and the buffer. */
    private void reviewLeases() {
        Set<Long> held = lanes.all().stream()
                .flatMap(lane -> heldLetters(lane.lane()))
                .map(LetterRetryJob::idOf)
                .collect(Collectors.toSet());
        database.run(() -> letters.release(worker.value(), /* suspects= */ false, held));
        // After an outage every heartbeat is old, and the other workers need their time to send a new one.
        if (database.unchangedFor().compareTo(Fleet.PRESUMED_DEAD) > 0) {
            database.run(letters::reclaim);
        }
    }

    private void refill(LaneWorker lane) {
        WorkerSettings.Share share = settings.share(lane.lane());
        LetterAllotment allotment = new LetterAllotment(
                heldLetters(lane.lane()).toList(),
                lane.supervisor().limit() * share.prefetch(),
                share.batchSize(),
                shares.get());
        List<RetryQueue.Quota> quotas = allotment.among(workableBacklogs(lane.lane()));
        List<RetryQueue.Leased> leased = quotas.isEmpty()
                ? List.of()
                : database.call(() -> letters.lease(worker.value(), lane.lane(), quotas, allotment.bytesLeft()));
        if (!leased.isEmpty()) {
            buffer.addAll(leased.stream().map(this::deliveryOf).toList());
        }
    }

    private List<RetryQueue.Backlog> workableBacklogs(Lane lane) {
        List<RetryQueue.Backlog> backlogs = new ArrayList<>(database.call(() -> letters.backlogs(lane)));
        if (backlogs.stream().anyMatch(RetryQueue.Backlog::waitsForModel)) {
            Set<String> stalled = stalledCollections();
            backlogs.removeIf(backlog -> backlog.waitsForModel() && stalled.contains(backlog.collection()));
        }
        Collections.shuffle(backlogs, random);
        return backlogs;
    }

    /** The lease is taken only once bulk work has stopped, so no crash counts against a letter that was only next. */
    private boolean trySuspect(Lane lane, Set<String> stalled) {
        boolean any = database.call(() -> letters.anySuspect(lane, stalled));
        if (any) {
            processor.inIsolation(() -> database.call(() -> letters.leaseSuspect(worker.value(), lane, stalled))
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
