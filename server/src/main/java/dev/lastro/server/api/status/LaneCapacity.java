package dev.lastro.server.api.status;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.index.fleet.WorkerReport.Moments;
import dev.lastro.measures.capacity.Durations;
import dev.lastro.measures.capacity.Forecast;
import dev.lastro.measures.capacity.Station;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane of the running fleet, seen as a queueing station.
 *
 * @param limitedBy what the forecast counts as a server: {@code threads} of the lane, or {@code processors}
 * @param forecast null if no document was finished in the last minute
 */
record LaneCapacity(
        int workers,
        int workersRecommended,
        double arrivalRate,
        long backlog,
        double toleratedWaitSeconds,
        @Nullable String limitedBy,
        @Nullable Forecast forecast) {

    /** Threads that wait for a processor look slow themselves, so near a tie the processors are the cause. */
    private static final double NEAR_TIE = 1.25;

    /** @param growth by how many messages a second the lane's backlog has been rising */
    static LaneCapacity of(
            LaneStatus lane, List<WorkerReport.LaneReport> workers, double growth, Duration toleratedWait) {
        long backlog = lane.backlog();
        double arrivalRate = Math.max(0, requireNonNullElse(lane.drainRate(), 0.0) + growth);
        double patience = Durations.seconds(toleratedWait);
        List<WorkerReport.Load> loads =
                workers.stream().map(WorkerReport.LaneReport::load).toList();
        Moments service = loads.stream().map(WorkerReport.Load::service).reduce(Moments.NONE, Moments::plus);
        if (service.mean() == 0) {
            // Work that nobody is finishing is held up by something else, so it is no reason to add or remove workers.
            int recommended = backlog == 0 ? 1 : Math.max(1, workers.size());
            return new LaneCapacity(workers.size(), recommended, arrivalRate, backlog, patience, null, null);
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
                (int) Math.ceil(station.serversToClear(backlog, patience) / serversPerWorker),
                arrivalRate,
                backlog,
                patience,
                processorBound ? "processors" : "threads",
                Forecast.of(station, backlog, toleratedWait));
    }
}
