package dev.lastro.server.api.status;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.Queues;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one lane's lag. A queue does not tell the age of its head, so this keeps the last time before which all was
 * done. That needs no worker: with all of them dead the time stands still, and the lag rises. Nor does a queue tell what
 * its consumers hold, so while one of them is not reporting, the lag is unknown.
 */
final class LagTracker {

    /**
     * The lane's queue.
     *
     * @param maxLength the bound in force
     * @param refusal why it refuses writes, if it does
     */
    record QueueState(
            Queues.Reading reading,
            long maxLength,
            @Nullable String refusal) {}

    private final Lane lane;
    private long maxLength;
    private LaneStates.@Nullable State state;
    private Instant caughtUpAt = Instant.MIN;
    private boolean behind;

    LagTracker(Lane lane, long configuredLength) {
        this.lane = lane;
        this.maxLength = configuredLength;
    }

    Instant caughtUpAt() {
        return caughtUpAt;
    }

    Optional<LaneStates.State> state() {
        return Optional.ofNullable(state);
    }

    void update(LaneStates.State shared) {
        state = shared;
    }

    /**
     * Takes in what the servers say now.
     *
     * @param queue empty while the broker is down, when a backlog is taken to be still there
     * @param fleet empty while PostgreSQL is down
     */
    LaneStatus observe(Optional<QueueState> queue, Optional<List<Fleet.Member>> fleet, Instant now) {
        List<Fleet.Member> speaking = fleet.orElse(List.of()).stream()
                .filter(worker -> !worker.silent())
                .toList();
        List<WorkerReport.LaneReport> reports = FleetStatus.reports(speaking, lane);
        Optional<Queues.Reading> reading = queue.map(QueueState::reading);
        long held = reports.stream().mapToLong(WorkerReport.LaneReport::held).sum();
        int reportedFor =
                reports.stream().mapToInt(WorkerReport.LaneReport::concurrency).sum();
        boolean heldIsKnown = reading.map(it -> it.consumers() <= reportedFor).orElse(fleet.isPresent());
        // What expired is still undone while it sits in the dead-letter queue, where its lane cannot be told.
        reading.ifPresent(it -> behind = it.depth() + it.deadDepth() > 0);
        queue.ifPresent(it -> maxLength = it.maxLength());
        if (reading.isPresent() && heldIsKnown && !behind && held == 0) {
            caughtUpAt = earliest(
                    Stream.concat(
                            Stream.of(reading.get().at()), speaking.stream().map(Fleet.Member::seenAt)),
                    now);
        }
        return new LaneStatus(
                reading.map(it -> it.depth() + held + waiting(LaneStates.Waiting::deferred))
                        .orElse(null),
                heldIsKnown ? held : null,
                maxLength,
                state == null ? null : waiting(LaneStates.Waiting::setAside),
                heldIsKnown && state != null && (queue.isPresent() || behind) ? lagSeconds(state, reports, now) : null,
                fleet.map(any -> drainRate(reports)).orElse(null),
                reading.map(Queues.Reading::consumers).orElse(null),
                state == null ? null : state.paused(),
                queue.map(QueueState::refusal).orElse(null));
    }

    private long waiting(ToLongFunction<LaneStates.Waiting> kind) {
        return state == null ? 0 : state.tenants().stream().mapToLong(kind).sum();
    }

    private double lagSeconds(LaneStates.State shared, List<WorkerReport.LaneReport> reports, Instant now) {
        Instant queuedSince = caughtUpAt.isAfter(shared.caughtUpAt()) ? caughtUpAt : shared.caughtUpAt();
        Stream<Instant> undone = Stream.of(
                        reports.stream().flatMap(report -> Stream.ofNullable(report.oldestHeld())),
                        shared.tenants().stream().map(LaneStates.Waiting::oldest),
                        behind ? Stream.of(queuedSince) : Stream.<Instant>empty())
                .flatMap(times -> times);
        return Math.max(0, Duration.between(earliest(undone, now), now).toMillis()) / 1e3;
    }

    private static double drainRate(List<WorkerReport.LaneReport> reports) {
        return reports.stream()
                .mapToDouble(report ->
                        report.load().service().count() / report.load().seconds())
                .sum();
    }

    private static Instant earliest(Stream<Instant> times, Instant ifNone) {
        return times.min(Comparator.naturalOrder()).orElse(ifNone);
    }
}
