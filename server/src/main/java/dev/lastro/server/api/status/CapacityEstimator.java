package dev.lastro.server.api.status;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.measures.capacity.Forecast;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.QueueSettings;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Sets a lane's recent load against what its workers can do. */
@Component
class CapacityEstimator {

    private final FleetMonitor monitor;
    private final QueueSettings queues;

    CapacityEstimator(FleetMonitor monitor, QueueSettings queues) {
        this.monitor = monitor;
        this.queues = queues;
    }

    double utilisation(FleetStatus status, Lane lane) {
        Forecast forecast = assess(status, lane, null).forecast();
        return forecast == null ? 0 : forecast.utilisation();
    }

    /** A null wait stands for the lane's TTL. */
    LaneCapacity assess(FleetStatus status, Lane lane, @Nullable Duration toleratedWait) {
        List<WorkerReport.LaneReport> workers = FleetStatus.reports(status.workers(), lane);
        Duration measured = workers.stream()
                .map(WorkerReport.LaneReport::load)
                .filter(load -> load.service().count() > 0)
                .map(load -> Duration.ofSeconds(Math.round(load.seconds())))
                .max(Comparator.naturalOrder())
                .orElse(DepthHistory.KEPT);
        return LaneCapacity.of(
                status.lane(lane),
                workers,
                monitor.growth(lane, measured),
                requireNonNullElse(toleratedWait, queues.of(lane).ttl()));
    }
}
