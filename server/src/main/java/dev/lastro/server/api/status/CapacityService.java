package dev.lastro.server.api.status;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.CapacityReply;
import dev.lastro.client.model.Forecast;
import dev.lastro.client.model.LaneCapacity;
import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.index.fleet.WorkerReport.Moments;
import dev.lastro.measures.capacity.Durations;
import dev.lastro.measures.capacity.Station;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.QueueSettings;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Sets a lane's recent load against what its workers can do. */
@Service
public class CapacityService {

    /** Threads that wait for a processor look slow themselves, so near a tie the processors are the cause. */
    private static final double NEAR_TIE = 1.25;

    private final FleetMonitor monitor;
    private final QueueSettings queues;

    CapacityService(FleetMonitor monitor, QueueSettings queues) {
        this.monitor = monitor;
        this.queues = queues;
    }

    /** A null wait stands for each lane's TTL. */
    public CapacityReply capacity(@Nullable Duration toleratedWait) {
        FleetStatus status = monitor.fresh();
        Map<String, LaneCapacity> lanes = new LinkedHashMap<>();
        for (Lane lane : Lane.values()) {
            lanes.put(lane.routingKey(), assess(status, lane, toleratedWait));
        }
        return new CapacityReply(lanes);
    }

    double utilisation(FleetStatus status, Lane lane) {
        Forecast forecast = assess(status, lane, null).forecast();
        return forecast == null ? 0 : forecast.utilisation();
    }

    LaneCapacity assess(FleetStatus status, Lane lane, @Nullable Duration toleratedWait) {
        List<WorkerReport.LaneReport> workers = FleetStatus.reports(status.workers(), lane);
        Duration measured = workers.stream()
                .map(WorkerReport.LaneReport::load)
                .filter(load -> load.service().count() > 0)
                .map(load -> Duration.ofSeconds(Math.round(load.seconds())))
                .max(Comparator.naturalOrder())
                .orElse(DepthHistory.KEPT);
        return capacityOf(
                status.lane(lane),
                workers,
                monitor.growth(lane, measured),
                requireNonNullElse(toleratedWait, queues.of(lane).ttl()));
    }

    /** The growth is by how many messages a second the lane's backlog has been rising. */
    static LaneCapacity capacityOf(
            LaneStatus lane, List<WorkerReport.LaneReport> workers, double growth, Duration toleratedWait) {
        long backlog = lane.backlog();
        double arrivalRate = Math.max(0, requireNonNullElse(lane.drainRate(), 0.0) + growth);
        double toleratedSeconds = Durations.seconds(toleratedWait);
        List<WorkerReport.Load> loads =
                workers.stream().map(WorkerReport.LaneReport::load).toList();
        Moments service = loads.stream().map(WorkerReport.Load::service).reduce(Moments.NONE, Moments::plus);
        if (service.mean() == 0) {
            // Work that nobody is finishing is held up by something else, so it is no reason to add or remove workers.
            int recommended = backlog == 0 ? 1 : Math.max(1, workers.size());
            return new LaneCapacity(workers.size(), recommended, arrivalRate, backlog, toleratedSeconds, null, null);
        }

        Moments gaps = loads.stream().map(WorkerReport.Load::gaps).reduce(Moments.NONE, Moments::plus);
        Station threads = new Station(
                arrivalRate,
                gaps.variation(),
                service.mean(),
                service.variation(),
                workers.stream().mapToInt(WorkerReport.LaneReport::concurrency).sum());
        Station processors = new Station(
                arrivalRate,
                gaps.variation(),
                loads.stream().mapToDouble(WorkerReport.Load::processorSeconds).sum() / service.count(),
                service.variation(),
                loads.stream().mapToInt(WorkerReport.Load::processors).sum());
        boolean processorBound = processors.capacity() < NEAR_TIE * threads.capacity();
        Station station = processorBound ? processors : threads;

        double serversPerWorker = (double) station.servers() / workers.size();
        return new LaneCapacity(
                workers.size(),
                (int) Math.ceil(station.serversToClear(backlog, toleratedSeconds) / serversPerWorker),
                arrivalRate,
                backlog,
                toleratedSeconds,
                processorBound ? "processors" : "threads",
                station.forecast(backlog, toleratedWait, obstacleIn(lane)));
    }

    private static @Nullable String obstacleIn(LaneStatus lane) {
        if (Objects.equals(lane.paused(), true)) {
            return "The lane is paused, so its wait and its time to drain are unknown.";
        }
        return requireNonNullElse(lane.waiting(), 0L) > 0
                ? "Some writes wait as letters for a model, a parser or room, so the wait and the time to drain are unknown."
                : null;
    }
}
