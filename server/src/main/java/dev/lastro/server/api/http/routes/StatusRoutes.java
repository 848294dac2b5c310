package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.CapacityReply;
import dev.lastro.client.model.CostFilter;
import dev.lastro.client.model.CostReport;
import dev.lastro.client.model.DoctorReply;
import dev.lastro.client.model.LaneStatus;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.StatusReply;
import dev.lastro.measures.capacity.Durations;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.admin.CostService;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.status.CapacityService;
import dev.lastro.server.api.status.StatusService;
import dev.lastro.server.api.status.doctor.DoctorService;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1")
@Tag(name = "Operations")
class StatusRoutes {
    private final StatusService status;
    private final CapacityService capacity;
    private final DoctorService doctor;
    private final CostService costs;

    StatusRoutes(StatusService status, CapacityService capacity, DoctorService doctor, CostService costs) {
        this.status = status;
        this.capacity = capacity;
        this.doctor = doctor;
        this.costs = costs;
    }

    @GetMapping("/status")
    @Requires(value = Role.OBSERVE, withoutDatabase = true)
    @Operation(summary = "Lanes, workers, breakers and dead letters, with what is wrong in words")
    StatusReply status() {
        return status.status();
    }

    @PutMapping("/lanes/{lane}")
    @Requires(Role.ADMIN)
    @Operation(summary = "Pause or resume the work on a lane. It goes on accepting writes up to its bound")
    LaneStatus pause(@PathVariable String lane, @RequestBody LaneStatus.Pause request) {
        return status.pause(lane, request);
    }

    @GetMapping("/capacity")
    @Requires(Role.OBSERVE)
    @Operation(summary = "Each lane's load over the last minute, and the waits, workers and queue bound that follow")
    CapacityReply capacity(@RequestParam(name = "tolerated_wait", required = false) @Nullable String toleratedWait) {
        return capacity.capacity(
                toleratedWait == null
                        ? null
                        : Durations.parse(toleratedWait)
                                .orElseThrow(() ->
                                        ApiException.invalid("\"tolerated_wait\" must be " + Durations.EXPECTED)));
    }

    @GetMapping("/doctor")
    @Requires(value = Role.OBSERVE, withoutDatabase = true)
    @Operation(summary = "Check the servers, schema, queues, workers and models, and say how to mend each finding")
    DoctorReply examine(
            Caller caller, @RequestParam(name = "timeout_seconds", required = false) @Nullable Integer timeoutSeconds)
            throws InterruptedException {
        return doctor.examine(caller, timeoutSeconds);
    }

    @GetMapping("/costs")
    @Requires(Role.OBSERVE)
    @Operation(summary = "Tokens and money spent and saved, for queries and for indexing; the last 30 days by default")
    CostReport costs(
            @RequestParam(required = false) @Nullable String since,
            @RequestParam(required = false) @Nullable String until,
            @RequestParam(required = false) @Nullable String tenant,
            @RequestParam(required = false) @Nullable String collection,
            @RequestParam(required = false) @Nullable String model,
            @RequestParam(required = false) @Nullable List<String> by) {
        return costs.report(new CostFilter(
                RouteParameters.day("since", since),
                RouteParameters.day("until", until),
                tenant,
                collection,
                model,
                by));
    }
}
