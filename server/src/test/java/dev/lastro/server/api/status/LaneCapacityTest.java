package dev.lastro.server.api.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.client.model.LaneCapacity;
import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.index.fleet.WorkerReport.Moments;
import dev.lastro.protocol.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One worker with 8 threads and 2 processors has finished 10 documents a second, at 200 ms each. */
class LaneCapacityTest {

    @Test
    void withARemoteModelTheThreadsAreTheServers() {
        LaneCapacity lane = assess(0.002, 0, 0);

        assertThat(lane.limitedBy()).isEqualTo("threads");
        assertThat(lane.forecast().utilisation()).isCloseTo(0.25, within(1e-9));
        assertThat(lane.workersRecommended()).isOne();
    }

    @Test
    void withAModelInProcessTheProcessorsAreTheServers() {
        LaneCapacity lane = assess(0.18, 0, 0);

        assertThat(lane.limitedBy()).isEqualTo("processors");
        assertThat(lane.forecast().utilisation()).isCloseTo(0.9, within(1e-9));
        assertThat(lane.forecast().warning()).contains("90%");
        assertThat(lane.workersRecommended()).isEqualTo(2);
    }

    @Test
    void arrivalsIncludeTheQueuesGrowthAndWorkersAreAddedToClearItInTime() {
        DepthHistory history = new DepthHistory();
        history.add(Instant.EPOCH, 0);
        history.add(Instant.EPOCH.plusSeconds(60), 2_400);

        LaneCapacity lane = assess(0.002, history.growth(DepthHistory.KEPT), 2_400);

        assertThat(lane.arrivalRate()).isEqualTo(50);
        assertThat(lane.forecast().drainSeconds()).isNull();
        assertThat(lane.workersRecommended())
                .as("13 threads for arrivals and 8 for the backlog")
                .isEqualTo(3);
    }

    @Test
    void workThatIsHeldUpHasNoTimeToDrain() {
        LaneCapacity paused = assess(0.002, 0, new LaneStatus(50L, 0L, 20_000, 0L, 0.0, 10.0, 0, true, null));
        LaneCapacity waiting = assess(0.002, 0, new LaneStatus(0L, 0L, 20_000, 50L, 0.0, 10.0, 8, false, null));

        assertThat(assess(0.002, 0, 60).forecast().drainSeconds()).isCloseTo(2, within(1e-9));
        assertThat(paused.forecast().drainSeconds()).isNull();
        assertThat(paused.forecast().warning()).contains("paused");
        assertThat(waiting.forecast().drainSeconds()).isNull();
        assertThat(waiting.forecast().warning()).contains("wait as letters");
    }

    private static LaneCapacity assess(double processorSecondsEach, double growth, long depth) {
        return assess(processorSecondsEach, growth, new LaneStatus(depth, 0L, 20_000, 0L, 0.0, 10.0, 8, false, null));
    }

    private static LaneCapacity assess(double processorSecondsEach, double growth, LaneStatus status) {
        WorkerReport.Load load =
                new WorkerReport.Load(60, Moments.of(600, 0.2), Moments.of(600, 0.1), 600 * processorSecondsEach, 2);
        return CapacityService.capacityOf(
                status,
                List.of(new WorkerReport.LaneReport(Lane.BULK, 8, 8, 0, null, load)),
                growth,
                Duration.ofMinutes(1));
    }
}
