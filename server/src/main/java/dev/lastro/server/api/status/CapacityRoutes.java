package dev.lastro.server.api.status;

import dev.lastro.index.key.Role;
import dev.lastro.measures.capacity.Durations;
import dev.lastro.protocol.Lane;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Operations")
class CapacityRoutes {

    record CapacityReply(Map<String, LaneCapacity> lanes) {}

    private final FleetMonitor monitor;
    private final CapacityEstimator estimator;

    CapacityRoutes(FleetMonitor monitor, CapacityEstimator estimator) {
        this.monitor = monitor;
        this.estimator = estimator;
    }

    @GetMapping("/v1/capacity")
    @Requires(Role.OBSERVE)
    @Operation(summary = "Each lane's load over the last minute, and the waits, workers and queue bound that follow")
    CapacityReply capacity(@RequestParam(name = "tolerated_wait", required = false) @Nullable String toleratedWait) {
        Duration wait = toleratedWait == null
                ? null
                : Durations.parse(toleratedWait)
                        .orElseThrow(() -> Problem.invalid("\"tolerated_wait\" must be " + Durations.EXPECTED));
        FleetStatus status = monitor.fresh();
        Map<String, LaneCapacity> lanes = new LinkedHashMap<>();
        for (Lane lane : Lane.values()) {
            lanes.put(lane.routingKey(), estimator.assess(status, lane, wait));
        }
        return new CapacityReply(lanes);
    }
}
