package dev.lastro.server.api.search;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Role;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.index.replica.Replicas;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.text.redaction.PersonalData;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.regex.Pattern;
import org.springframework.stereotype.Service;

/** The path of a search: check the request, search under a trace, and reply. */
@Service
public class SearchService {

    private static final int DEFAULT_K = 10;
    private static final int MAX_K = 100;
    private static final int MAX_RANK = 1_000;
    private static final int MAX_NEIGHBOURS = 3;
    private static final Pattern BARE_NUMBER = Pattern.compile("\"?\\d++\"?\\??");

    private final Searcher searcher;
    private final QueryValidator queries;
    private final Tracer tracer;
    private final Counter whole;
    private final Counter degraded;

    SearchService(Searcher searcher, QueryValidator queries, Tracer tracer, Replicas replicas, MeterRegistry meters) {
        this.searcher = searcher;
        this.queries = queries;
        this.tracer = tracer;
        this.whole = meters.counter("lastro.searches", "degraded", "false");
        this.degraded = meters.counter("lastro.searches", "degraded", "true");
        meters.more().counter("lastro.retrievals", Tags.of("server", "replica"), replicas, Replicas::served);
        meters.more().counter("lastro.retrievals", Tags.of("server", "primary"), replicas, Replicas::declined);
    }

    public SearchReply search(Caller caller, String collection, SearchRequest request) {
        caller.require(Role.READ);
        Search search = new Search(
                caller.scope(request.groups()),
                queries.text("query", request.query()),
                requireNonNullElse(request.mode(), SearchMode.HYBRID),
                queries.filter(request.filter()),
                optionsOf(request),
                Priority.SEARCH.of(caller));
        return tracer.trace(
                "search",
                search.scope().tenant(),
                collection,
                trace -> searcher.bound(
                        collection,
                        search,
                        (view, redacted) ->
                                reply(redacted, searcher.search(view, toRun(search, redacted), trace), trace)));
    }

    /**
     * Digits alone can pass for a CPF or a card, and be the order number that a document was right to keep. A keyword search
     * finds that, and shows them to no model. A number that was redacted in a document is not there to be found.
     */
    private static Search toRun(Search sent, Search redacted) {
        boolean isBareNumber = BARE_NUMBER.matcher(sent.words()).matches();
        return isBareNumber && redacted.words().isEmpty() && sent.mode() != SearchMode.VECTOR
                ? sent.byKeywords()
                : redacted;
    }

    private SearchReply reply(Search search, SearchResult found, Trace trace) {
        (found.degraded().isEmpty() ? whole : degraded).increment();
        trace.used(found.generation(), found.hits(), found.degraded());
        trace.ended(found.degraded().isEmpty() ? "ok" : "degraded", null);
        return new SearchReply(
                found.hits(),
                found.degraded(),
                search.redacted().stream().map(PersonalData::label).toList(),
                found.generation(),
                trace.retrievalCache().label(),
                trace.usage(),
                Tracer.currentId());
    }

    private static SearchOptions optionsOf(SearchRequest request) {
        int k = Validation.inRange("k", request.k(), DEFAULT_K, 1, MAX_K);
        int offset = requireNonNullElse(request.offset(), 0);
        if (offset < 0 || offset > MAX_RANK - k) {
            throw ApiException.invalid(
                    "\"offset\" must not be negative, and with \"k\" it must add up to " + MAX_RANK + " at most");
        }
        double minRelevance = requireNonNullElse(request.minRelevance(), 0.0);
        if (!(minRelevance >= 0 && minRelevance <= 1)) {
            throw ApiException.invalid("\"min_relevance\" must be from 0 to 1, not " + minRelevance);
        }
        return new SearchOptions(
                k,
                offset,
                request.collapse() != null,
                minRelevance,
                requireNonNullElse(request.highlight(), false),
                Validation.inRange("neighbours", request.neighbours(), 0, 0, MAX_NEIGHBOURS));
    }
}
