package dev.lastro.server.api.status;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.letter.DeadLetters;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.QueueSettings;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.runtime.job.Scheduler;
import dev.lastro.server.api.broker.LaneAdmission;
import dev.lastro.server.api.collections.KnownCollections;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Keeps a recent picture of the lanes and workers, so that neither a scrape nor a refusal waits for a server. */
@Component
public class FleetMonitor implements SmartLifecycle {

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(5);

    private final DatabaseHealth database;
    private final Queues queues;
    private final LaneAdmission admission;
    private final Fleet fleet;
    private final LaneStates laneStates;
    private final DeadLetters deadLetters;
    private final KnownCollections collections;
    private final Clock clock;
    private final Map<Lane, LagTracker> trackers = new EnumMap<>(Lane.class);
    private final Map<Lane, DepthHistory> histories = new EnumMap<>(Lane.class);
    private final Scheduler scheduler = new Scheduler();
    private volatile List<Fleet.Member> workers = List.of();
    private volatile @Nullable Long deadLetterCount;
    private volatile Instant readAt = Instant.MIN;
    private volatile boolean running;

    FleetMonitor(
            DatabaseHealth database,
            Queues queues,
            QueueSettings settings,
            LaneAdmission admission,
            Fleet fleet,
            LaneStates laneStates,
            DeadLetters deadLetters,
            KnownCollections collections,
            Clock clock) {
        this.database = database;
        this.queues = queues;
        this.admission = admission;
        this.fleet = fleet;
        this.laneStates = laneStates;
        this.deadLetters = deadLetters;
        this.collections = collections;
        this.clock = clock;
        for (Lane lane : Lane.values()) {
            trackers.put(lane, new LagTracker(lane, settings.of(lane).maxLength()));
            histories.put(lane, new DepthHistory());
        }
    }

    /** At most a second or two old. */
    public synchronized FleetStatus latest() {
        Map<Lane, LaneStatus> lanes = new EnumMap<>(Lane.class);
        Instant now = clock.instant();
        boolean current = database.isUp() && now.isBefore(readAt.plus(TRUSTED_FOR));
        Optional<List<Fleet.Member>> members = current ? Optional.of(workers) : Optional.empty();
        trackers.forEach((lane, tracker) -> lanes.put(lane, tracker.observe(queueOf(lane), members, now)));
        return new FleetStatus(lanes, workers, deadLetterCount, current);
    }

    private Optional<LagTracker.QueueState> queueOf(Lane lane) {
        return queues.reading(lane)
                .map(reading -> new LagTracker.QueueState(
                        reading,
                        admission.maxLength(lane, reading),
                        admission
                                .refusal(lane, reading)
                                .map(refusal -> refusal.describe(lane))
                                .orElse(null)));
    }

    /** As last read; empty until PostgreSQL has been. */
    public synchronized Optional<LaneStates.State> stateOf(Lane lane) {
        return requireNonNull(trackers.get(lane)).state();
    }

    /** Asks PostgreSQL first, if it is up. */
    public FleetStatus fresh() {
        return database.ifUp(this::reread).orElseGet(this::latest);
    }

    private FleetStatus reread() {
        workers = fleet.alive();
        deadLetterCount = (long) deadLetters.count(DeadLetters.Selection.ALL);
        for (Lane lane : Lane.values()) {
            update(lane, laneStates.read(lane));
        }
        readAt = clock.instant();
        return latest();
    }

    /** By how many messages a second the lane and its waiting letters grew over the period. */
    double growth(Lane lane, Duration period) {
        return requireNonNull(histories.get(lane)).growth(period);
    }

    private Duration pass() {
        fresh().lanes().forEach(this::recordDepth);
        database.runIfUp(() -> {
            // Intake needs every collection remembered by the time that PostgreSQL goes down.
            collections.all();
            for (Lane lane : Lane.values()) {
                caughtUpAt(lane).ifPresent(time -> laneStates.caughtUp(lane, time));
            }
        });
        return INTERVAL;
    }

    private void recordDepth(Lane lane, LaneStatus status) {
        if (status.depth() != null) {
            requireNonNull(histories.get(lane)).add(clock.instant(), status.backlog());
        }
    }

    private synchronized void update(Lane lane, LaneStates.State state) {
        requireNonNull(trackers.get(lane)).update(state);
    }

    private synchronized Optional<Instant> caughtUpAt(Lane lane) {
        return Optional.of(requireNonNull(trackers.get(lane)).caughtUpAt()).filter(time -> !time.equals(Instant.MIN));
    }

    @Override
    public void start() {
        running = true;
        scheduler.repeat("monitor", this::pass);
        scheduler.repeat("broker-survey", admission::survey);
    }

    @Override
    public void stop() {
        running = false;
        scheduler.stop(INTERVAL);
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
