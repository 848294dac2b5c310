package dev.lastro.server.api.doctor;

import dev.lastro.index.key.Role;
import dev.lastro.runtime.Release;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.RateLimits;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Operations")
class DoctorRoutes {

    private static final int DEFAULT_SECONDS = 20;
    private static final int MAX_SECONDS = 120;

    /**
     * The findings of one examination.
     *
     * @param release that of the API which answered
     */
    record DoctorReply(String release, List<Finding> findings) {}

    private final Doctor doctor;
    private final RateLimits limits;

    DoctorRoutes(Doctor doctor, RateLimits limits) {
        this.doctor = doctor;
        this.limits = limits;
    }

    @GetMapping("/v1/doctor")
    @Requires(value = Role.OBSERVE, withoutDatabase = true)
    @Operation(summary = "Check the servers, schema, queues, workers and models, and say how to mend each finding")
    DoctorReply examine(
            Caller caller, @RequestParam(name = "timeout_seconds", required = false) @Nullable Integer timeoutSeconds)
            throws InterruptedException {
        int seconds = Problem.inRange("timeout_seconds", timeoutSeconds, DEFAULT_SECONDS, 1, MAX_SECONDS);
        limits.admitCostly(caller);
        return new DoctorReply(Release.VERSION, doctor.examine(Duration.ofSeconds(seconds)));
    }
}
