package dev.lastro.server.api.status;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.client.model.StatusReply;
import dev.lastro.client.model.StatusReply.BreakerStatus;
import dev.lastro.client.model.StatusReply.GateStatus;
import dev.lastro.client.model.StatusReply.WorkerStatus;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Tells how the lanes and the workers are doing, and pauses a lane. */
@Service
public class StatusService {

    private final FleetMonitor monitor;
    private final StatusWarnings findings;
    private final DatabaseHealth database;
    private final Queues queues;
    private final Breakers breakers;
    private final LaneStates laneStates;
    private final LanguageAdvice advice;

    StatusService(
            FleetMonitor monitor,
            StatusWarnings findings,
            DatabaseHealth database,
            Queues queues,
            Breakers breakers,
            LaneStates laneStates,
            LanguageAdvice advice) {
        this.monitor = monitor;
        this.findings = findings;
        this.database = database;
        this.queues = queues;
        this.breakers = breakers;
        this.laneStates = laneStates;
        this.advice = advice;
    }

    public StatusReply status() {
        FleetStatus status = monitor.fresh();
        List<String> warnings = findings.of(status);
        Map<String, LaneStatus> lanes = new LinkedHashMap<>();
        status.lanes().forEach((lane, state) -> lanes.put(lane.routingKey(), state));
        return new StatusReply(
                warnings.isEmpty() ? "All is well." : warnings.getFirst(),
                new TreeMap<>(Map.of(
                        DatabaseHealth.NAME,
                        database.isUp() ? "up" : "down",
                        Queues.NAME,
                        queues.isUp() ? "up" : "down")),
                lanes,
                status.deadLetters() == null
                        ? null
                        : status.workers().stream().map(StatusService::statusOf).toList(),
                breakersOf(status.workers()),
                status.deadLetters(),
                warnings,
                advice.current());
    }

    public LaneStatus pause(String lane, LaneStatus.Pause request) {
        Lane named = Lane.named(lane).orElseThrow(() -> ApiException.notFound("The lanes are live and bulk"));
        laneStates.setPaused(named, Validation.required("paused", request.paused()));
        return monitor.fresh().lane(named);
    }

    private List<BreakerStatus> breakersOf(List<Fleet.Member> workers) {
        List<BreakerStatus> all = new ArrayList<>();
        breakers.states().forEach((dependency, state) -> all.add(new BreakerStatus("api", dependency, state)));
        for (Fleet.Member worker : workers) {
            worker.report()
                    .breakers()
                    .forEach((dependency, state) -> all.add(new BreakerStatus(worker.id(), dependency, state)));
        }
        return all;
    }

    private static WorkerStatus statusOf(Fleet.Member worker) {
        return new WorkerStatus(
                worker.id(),
                worker.startedAt(),
                worker.seenAt(),
                byLane(worker, WorkerReport.LaneReport::limit),
                byLane(worker, WorkerReport.LaneReport::concurrency),
                worker.report().gates().stream()
                        .map(gate -> new GateStatus(gate.dependency(), gate.open(), gate.limit(), gate.reason()))
                        .toList());
    }

    private static Map<String, Integer> byLane(Fleet.Member worker, Function<WorkerReport.LaneReport, Integer> value) {
        return worker.report().lanes().stream()
                .collect(Collectors.toMap(report -> report.lane().routingKey(), value));
    }
}
