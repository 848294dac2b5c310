package dev.lastro.server.api.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.Queues;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LagTrackerTest {

    private final LagTracker watch = new LagTracker(Lane.LIVE, 100);

    @BeforeEach
    void readTheSharedState() {
        watch.update(new LaneStates.State(false, at(0), List.of()));
    }

    @Test
    void withNoWorkerLagRisesFromWhenTheLaneWasLastEmpty() {
        assertThat(observe(50, 0, 0).lagSeconds()).isZero();
        assertThat(observe(60, 3, 0).lagSeconds()).isEqualTo(10);
        assertThat(observe(650, 3, 0).lagSeconds()).isEqualTo(600);
    }

    @Test
    void lagFallsAsWorkersGetThroughTheQueue() {
        watch.update(new LaneStates.State(false, at(55), List.of()));

        assertThat(observe(60, 3, 0).lagSeconds()).isEqualTo(5);
    }

    @Test
    void workThatHasExpiredIsHeldOrIsWaitingStillCounts() {
        assertThat(observe(60, 0, 1).lagSeconds()).isEqualTo(60);

        LaneStatus held = observe(70, 0, 0, worker(70, false, 2, at(40)));
        assertThat(held.lagSeconds()).isEqualTo(30);
        assertThat(held.depth()).isEqualTo(2);

        watch.update(new LaneStates.State(false, at(70), List.of(new LaneStates.Waiting("acme", 0, 1, at(5)))));
        assertThat(observe(80, 0, 0).lagSeconds()).isEqualTo(75);
    }

    @Test
    void whileTheBrokerIsDownDepthIsUnknownAndABacklogGoesOnAgeing() {
        observe(10, 3, 0);

        LaneStatus status = watch.observe(Optional.empty(), Optional.of(List.of()), at(90));

        assertThat(status.depth()).isNull();
        assertThat(status.lagSeconds()).isEqualTo(90);
    }

    @Test
    void whileAConsumerIsNotReportingTheLagIsUnknownAndAfterwardsItIsWhole() {
        observe(10, 0, 0, worker(10, false, 0, null));

        assertThat(observe(20, 0, 0, worker(11, true, 0, null)).lagSeconds())
                .as("frozen")
                .isNull();
        assertThat(watch.observe(queue(30, 0, 4, 0), Optional.empty(), at(30)).lagSeconds())
                .as("PostgreSQL is down")
                .isNull();
        assertThat(observe(45, 3, 0).lagSeconds()).isEqualTo(35);
    }

    @Test
    void untilPostgresHasBeenReadWhatComesFromThereIsUnknown() {
        LaneStatus status = new LagTracker(Lane.LIVE, 100).observe(queue(5, 7, 0, 0), Optional.empty(), at(5));

        assertThat(status).isEqualTo(new LaneStatus(7L, 0L, 100, null, null, null, 0, null, null));
    }

    private LaneStatus observe(int second, long depth, long deadDepth, Fleet.Member... workers) {
        return watch.observe(
                queue(second, depth, 4 * workers.length, deadDepth), Optional.of(List.of(workers)), at(second));
    }

    private static Optional<LagTracker.QueueState> queue(int second, long depth, int consumers, long deadDepth) {
        return Optional.of(
                new LagTracker.QueueState(new Queues.Reading(at(second), depth, consumers, 100, deadDepth), 100, null));
    }

    private static Fleet.Member worker(int seen, boolean silent, int held, Instant oldest) {
        WorkerReport.Load idle = new WorkerReport.Load(1, WorkerReport.Moments.NONE, WorkerReport.Moments.NONE, 0, 2);
        WorkerReport.LaneReport lane = new WorkerReport.LaneReport(Lane.LIVE, 4, 4, held, oldest, idle);
        return new Fleet.Member(
                "worker", at(0), at(seen), silent, new WorkerReport(List.of(lane), List.of(), Map.of(), null));
    }

    private static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }
}
