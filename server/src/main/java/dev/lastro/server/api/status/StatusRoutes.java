package dev.lastro.server.api.status;

import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.index.key.Role;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Operations")
class StatusRoutes {

    /**
     * What {@code lastro status} shows.
     *
     * @param summary the gravest of the warnings, or that there are none
     * @param workers null, as {@code deadLetters} is, until this process has read PostgreSQL
     */
    record StatusReply(
            String summary,
            Map<String, String> dependencies,
            Map<String, LaneStatus> lanes,
            @Nullable List<WorkerStatus> workers,
            List<BreakerStatus> breakers,
            @Nullable Long deadLetters,
            List<String> warnings) {}

    /** @param limits by lane, how much of its {@code concurrency} slow start admits now */
    record WorkerStatus(
            String id,
            Instant startedAt,
            Instant seenAt,
            Map<String, Integer> limits,
            Map<String, Integer> concurrency,
            List<WorkerReport.GateReport> gates) {

        static WorkerStatus of(Fleet.Member worker) {
            return new WorkerStatus(
                    worker.id(),
                    worker.startedAt(),
                    worker.seenAt(),
                    byLane(worker, WorkerReport.LaneReport::limit),
                    byLane(worker, WorkerReport.LaneReport::concurrency),
                    worker.report().gates());
        }

        private static Map<String, Integer> byLane(
                Fleet.Member worker, Function<WorkerReport.LaneReport, Integer> value) {
            return worker.report().lanes().stream()
                    .collect(Collectors.toMap(report -> report.lane().routingKey(), value));
        }
    }

    /** @param process a worker's id, or {@code api} for the process that is answering */
    record BreakerStatus(String process, String dependency, String state) {}

    record PauseRequest(@Nullable Boolean paused) {}

    private final FleetMonitor monitor;
    private final StatusWarnings findings;
    private final DatabaseHealth database;
    private final Queues queues;
    private final Breakers breakers;
    private final LaneStates laneStates;

    StatusRoutes(
            FleetMonitor monitor,
            StatusWarnings findings,
            DatabaseHealth database,
            Queues queues,
            Breakers breakers,
            LaneStates laneStates) {
        this.monitor = monitor;
        this.findings = findings;
        this.database = database;
        this.queues = queues;
        this.breakers = breakers;
        this.laneStates = laneStates;
    }

    @GetMapping("/v1/status")
    @Requires(value = Role.OBSERVE, withoutDatabase = true)
    @Operation(summary = "Lanes, workers, breakers and dead letters, with what is wrong in words")
    StatusReply status() {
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
                        : status.workers().stream().map(WorkerStatus::of).toList(),
                breakersOf(status.workers()),
                status.deadLetters(),
                warnings);
    }

    @PutMapping("/v1/lanes/{lane}")
    @Requires(Role.ADMIN)
    @Operation(summary = "Pause or resume the work on a lane. It goes on accepting writes up to its bound")
    LaneStatus pause(@PathVariable String lane, @RequestBody PauseRequest request) {
        Lane named = Lane.named(lane).orElseThrow(() -> Problem.notFound("The lanes are live and bulk"));
        laneStates.setPaused(named, Problem.required("paused", request.paused()));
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
}
