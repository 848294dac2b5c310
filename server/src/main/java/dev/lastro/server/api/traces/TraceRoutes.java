package dev.lastro.server.api.traces;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.database.Page;
import dev.lastro.index.key.Role;
import dev.lastro.index.trace.TraceRecord;
import dev.lastro.index.trace.Traces;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Items;
import dev.lastro.server.api.http.PageSize;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    private static final int DEFAULT_PAGE = 50;
    private static final int MAX_OF_ONE_TRACE = 1_000;
    private static final Duration DEFAULT_WINDOW = Duration.ofHours(1);

    record Filters(
            @Nullable Instant since,

            @Schema(allowableValues = {"search", "answer"}) @Nullable
            String kind,

            @Nullable String status,
            @Nullable String tenant,
            @Nullable String collection) {
        Traces.Selection selection(Instant sinceByDefault) {
            return new Traces.Selection(requireNonNullElse(since, sinceByDefault), kind, status, tenant, collection);
        }
    }

    record Shares(
            long requests,
            double degradedShare,
            double cachedShare,
            Map<String, Long> byStatus,
            Map<String, Long> byCache) {
        static Shares of(String kind, List<Traces.Count> counts) {
            Map<String, Long> byStatus = new TreeMap<>();
            Map<String, Long> byCache = new TreeMap<>();
            counts.stream().filter(count -> count.kind().equals(kind)).forEach(count -> {
                byStatus.merge(count.status(), count.requests(), Long::sum);
                byCache.merge(count.cache(), count.requests(), Long::sum);
            });
            long requests =
                    byStatus.values().stream().mapToLong(Long::longValue).sum();
            long cached = requests - byCache.getOrDefault(Cached.MISS.label(), 0L);
            double whole = (double) Math.max(1, requests);
            return new Shares(
                    requests, byStatus.getOrDefault("degraded", 0L) / whole, cached / whole, byStatus, byCache);
        }
    }

    @Schema(name = "TraceSummary")
    record Summary(Instant since, Shares searches, Shares answers) {}

    private final Traces traces;
    private final TraceLog log;
    private final Clock clock;

    TraceRoutes(Traces traces, TraceLog log, Clock clock) {
        this.traces = traces;
        this.log = log;
        this.clock = clock;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the traces of searches and answers, newest first")
    Page<TraceRecord> list(
            @ParameterObject Filters filters,
            @RequestParam(required = false) @Nullable Long cursor,
            @RequestParam(required = false) @Nullable Integer limit) {
        log.write();
        return traces.list(
                filters.selection(Instant.EPOCH),
                requireNonNullElse(cursor, Long.MAX_VALUE),
                PageSize.of(limit, DEFAULT_PAGE));
    }

    @GetMapping("/summary")
    @Requires(Role.OBSERVE)
    @Operation(summary = "The shares of degraded and cached replies over all API processes; the last hour by default")
    Summary summary(@ParameterObject Filters filters) {
        log.write();
        Traces.Selection selection = filters.selection(clock.instant().minus(DEFAULT_WINDOW));
        List<Traces.Count> counts = traces.count(selection);
        return new Summary(selection.since(), Shares.of("search", counts), Shares.of("answer", counts));
    }

    @GetMapping("/{id}")
    @Requires({Role.READ, Role.OBSERVE})
    @Operation(summary = "The latest request with this trace id. A key that only reads sees those of its own tenant")
    TraceRecord get(Caller caller, @PathVariable String id) {
        return find(caller, id, 1).getFirst();
    }

    @GetMapping("/{id}/requests")
    @Requires({Role.READ, Role.OBSERVE})
    @Operation(summary = "The latest 1,000 requests with this trace id, for a caller that made several in one trace")
    Items<TraceRecord> requests(Caller caller, @PathVariable String id) {
        return new Items<>(find(caller, id, MAX_OF_ONE_TRACE));
    }

    private List<TraceRecord> find(Caller caller, String id, int most) {
        log.write();
        List<TraceRecord> found = traces.find(id, caller.grant().spansTenants() ? null : caller.tenant(), most);
        if (found.isEmpty()) {
            throw Problem.notFound("There is no such trace; it may have expired, or be under a second old");
        }
        return found;
    }
}
