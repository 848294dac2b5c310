package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.TraceFilter;
import dev.lastro.client.model.TraceRecord;
import dev.lastro.client.model.TraceSummary;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.traces.TraceService;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/traces")
@Tag(name = "Traces")
class TraceRoutes {
    private final TraceService traces;

    TraceRoutes(TraceService traces) {
        this.traces = traces;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the traces of searches and answers, newest first")
    Page<TraceRecord> list(
            @ParameterObject TraceFilter filter,
            @RequestParam(required = false) @Nullable Long cursor,
            @RequestParam(required = false) @Nullable Integer limit) {
        return traces.list(filter, cursor, limit);
    }

    @GetMapping("/summary")
    @Requires(Role.OBSERVE)
    @Operation(summary = "The shares of degraded and cached replies over all API processes; the last hour by default")
    TraceSummary summary(@ParameterObject TraceFilter filter) {
        return traces.summary(filter);
    }

    @GetMapping("/{id}")
    @Requires({Role.READ, Role.OBSERVE})
    @Operation(summary = "The latest request with this trace id. A key that only reads sees those of its own tenant")
    TraceRecord get(Caller caller, @PathVariable String id) {
        return traces.get(caller, id);
    }

    @GetMapping("/{id}/requests")
    @Requires({Role.READ, Role.OBSERVE})
    @Operation(summary = "The latest 1,000 requests with this trace id, for a caller that made several in one trace")
    Items<TraceRecord> requests(Caller caller, @PathVariable String id) {
        return traces.requests(caller, id);
    }
}
