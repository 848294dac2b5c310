package dev.lastro.server.api.search;

import dev.lastro.index.key.Role;
import dev.lastro.index.search.Hit;
import dev.lastro.index.trace.Usage;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Problem;
import dev.lastro.server.api.http.RequestFilter;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.traces.Tracer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Search")
class SearchRoutes {

    private static final int DEFAULT_K = 10;
    private static final int LARGEST_K = 100;

    record SearchRequest(
            @Schema(example = "How long do refunds take?") @Nullable
            String query,

            @Schema(example = "10") @Nullable Integer k,

            @Schema(allowableValues = {"hybrid", "vector", "keyword"}) @Nullable
            String mode,

            @Nullable JsonNode filter,
            @Nullable List<String> groups) {}

    record SearchReply(
            List<Hit> hits, List<String> degraded, int generation, String cache, Usage usage, String traceId) {}

    private final Searcher searcher;
    private final Queries queries;
    private final Tracer tracer;
    private final Counter whole;
    private final Counter degraded;

    SearchRoutes(Searcher searcher, Queries queries, Tracer tracer, MeterRegistry meters) {
        this.searcher = searcher;
        this.queries = queries;
        this.tracer = tracer;
        this.whole = meters.counter("lastro.searches", "degraded", "false");
        this.degraded = meters.counter("lastro.searches", "degraded", "true");
    }

    @PostMapping("/v1/collections/{collection}/search")
    @Requires(Role.READ)
    @Operation(summary = "Find the passages that best match a query, within the caller's tenant and groups")
    SearchReply search(Caller caller, @PathVariable String collection, @RequestBody SearchRequest request) {
        Search search = new Search(
                caller.scope(request.groups()),
                queries.text("query", request.query()),
                Mode.named(request.mode()),
                queries.filter(request.filter()),
                Problem.inRange("k", request.k(), DEFAULT_K, 1, LARGEST_K),
                Priority.SEARCH.of(caller));
        return tracer.trace("search", search.scope().tenant(), collection, trace -> {
            SearchResult found =
                    searcher.bound(collection, search, (view, redacted) -> searcher.search(view, redacted, trace));
            (found.degraded().isEmpty() ? whole : degraded).increment();
            trace.used(found.generation(), found.hits(), found.degraded());
            trace.ended(found.degraded().isEmpty() ? "ok" : "degraded", null);
            return new SearchReply(
                    found.hits(),
                    found.degraded(),
                    found.generation(),
                    trace.retrievalCache().label(),
                    trace.usage(),
                    RequestFilter.traceId());
        });
    }
}
