package dev.lastro.server.api.search;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Role;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.traces.Tracer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.stereotype.Service;

/** The path of a search: check the request, search under a trace, and reply. */
@Service
public class SearchService {

    private static final int DEFAULT_K = 10;
    private static final int MAX_K = 100;

    private final Searcher searcher;
    private final QueryValidator queries;
    private final Tracer tracer;
    private final Counter whole;
    private final Counter degraded;

    SearchService(Searcher searcher, QueryValidator queries, Tracer tracer, MeterRegistry meters) {
        this.searcher = searcher;
        this.queries = queries;
        this.tracer = tracer;
        this.whole = meters.counter("lastro.searches", "degraded", "false");
        this.degraded = meters.counter("lastro.searches", "degraded", "true");
    }

    public SearchReply search(Caller caller, String collection, SearchRequest request) {
        caller.require(Role.READ);
        Search search = new Search(
                caller.scope(request.groups()),
                queries.text("query", request.query()),
                requireNonNullElse(request.mode(), SearchMode.HYBRID),
                queries.filter(request.filter()),
                Validation.inRange("k", request.k(), DEFAULT_K, 1, MAX_K),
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
                    Tracer.currentId());
        });
    }
}
