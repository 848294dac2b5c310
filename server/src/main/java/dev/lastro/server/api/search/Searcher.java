package dev.lastro.server.api.search;

import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.search.HybridSearch;
import dev.lastro.index.search.Query;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.server.api.traces.Tracer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Binds one generation, embeds the query with its model, and searches its passages. */
@Component
public class Searcher {

    /** The alias moves rarely; meeting a move twice in one search takes a switch and a rollback within milliseconds. */
    private static final int MAX_BINDINGS = 3;

    /** Retrieval is quick and cannot be done without, so it gets this much even if loading a model took all the time. */
    private static final Duration MIN_TO_RETRIEVE = Duration.ofSeconds(1);

    /** Well under the time for which PostgreSQL lets the API's transactions stand idle. */
    private static final Duration MAX_WAIT_IN_SNAPSHOT = Duration.ofSeconds(5);

    private final KnownCollections collections;
    private final QueryVectors vectors;
    private final ResultCache results;
    private final HybridSearch retrieval;
    private final Reranking reranking;
    private final LoadShedder shedder;
    private final Tracer tracer;
    private final SearchSettings settings;
    private final Clock clock;

    Searcher(
            KnownCollections collections,
            QueryVectors vectors,
            ResultCache results,
            HybridSearch retrieval,
            Reranking reranking,
            LoadShedder shedder,
            Tracer tracer,
            SearchSettings settings,
            Clock clock) {
        this.collections = collections;
        this.vectors = vectors;
        this.results = results;
        this.retrieval = retrieval;
        this.reranking = reranking;
        this.shedder = shedder;
        this.tracer = tracer;
        this.settings = settings;
        this.clock = clock;
    }

    /**
     * Runs the work on the collection as it stands, and again if the alias moves under it. The work gets the search
     * redacted, so personal data in a question reaches no model and no cache.
     */
    public <T> T bound(String collection, Search search, BiFunction<CollectionView, Search, T> work) {
        shedder.check(search.ticket());
        for (int binding = 1; ; binding++) {
            try {
                CollectionView view = collections.current(collection);
                return work.apply(view, search.redactedBy(view.settings().redaction()));
            } catch (OutdatedException e) {
                if (binding == MAX_BINDINGS) {
                    throw e;
                }
            }
        }
    }

    /** Searches the active generation. */
    SearchResult search(CollectionView collection, Search search, Trace trace) {
        return search(collection, search, settings.timeout(), trace);
    }

    /** The same, within the search's own timeout or the caller's, whichever is shorter. */
    public SearchResult search(CollectionView collection, Search search, Duration timeout, Trace trace) {
        if (results.has(collection, search)) {
            Optional<SearchResult> cached = shedder.run(
                    search.ticket(), () -> trace.time("reread", () -> results.read(collection, search, trace)));
            if (cached.isPresent()) {
                return cached.get();
            }
        }
        Duration allowed = min(timeout, settings.timeout());
        Instant deadline = clock.instant().plus(allowed);
        SearchResult fused = fuse(collection.active(), reranking.firstStageOf(search), allowed, trace);
        SearchResult found = reranking.apply(search, fused, Duration.between(clock.instant(), deadline), trace);
        results.remember(collection, search, found, trace);
        return found;
    }

    /** Searches any generation, with no trace, no cached results and no reranker. */
    public SearchResult search(Generation generation, Search search) {
        return fuse(generation, search, settings.timeout(), tracer.unrecorded());
    }

    private SearchResult fuse(Generation generation, Search search, Duration timeout, Trace trace) {
        if (generation.signature() == null || search.words().isEmpty()) {
            return new SearchResult(List.of(), List.of(), generation.id(), null);
        }
        Instant deadline = clock.instant().plus(timeout);
        Duration toEmbed = embeddingTimeout(timeout);
        if (search.mode() != SearchMode.KEYWORD
                && vectors.isLoadedInProcess(generation)
                && toEmbed.compareTo(MAX_WAIT_IN_SNAPSHOT) <= 0) {
            return shedder.run(
                    search.ticket(),
                    () -> retrieve(
                            generation,
                            search,
                            vectors.inBackground(generation, search, toEmbed, trace),
                            timeUntil(deadline, toEmbed.plus(MIN_TO_RETRIEVE)),
                            trace));
        }
        // A slow model is waited for first, so that it takes neither a place nor a connection from keyword searches.
        Optional<Query.Vector> vector = vectors.of(generation, search, toEmbed, trace);
        return shedder.run(
                search.ticket(),
                () -> retrieve(generation, search, () -> vector, timeUntil(deadline, MIN_TO_RETRIEVE), trace));
    }

    private SearchResult retrieve(
            Generation generation,
            Search search,
            Supplier<Optional<Query.Vector>> embedding,
            Duration timeout,
            Trace trace) {
        HybridSearch.Result found;
        Query.Vector vector;
        try {
            found = trace.time(
                    "retrieve",
                    () -> retrieval.search(search.scope(), generation, search.toQuery(), embedding, timeout));
        } finally {
            // The model's work is charged when it is waited for, so a search that fails early waits too.
            vector = embedding.get().orElse(null);
        }
        List<String> degraded = new ArrayList<>();
        if (vector == null && search.mode() != SearchMode.KEYWORD) {
            degraded.add("embedding");
        }
        if (found.awaitsAnalysis() && (vector == null || search.mode() != SearchMode.VECTOR)) {
            degraded.add("keywords");
        }
        return new SearchResult(found.hits(), degraded, generation.id(), vector);
    }

    /** A caller with less time than a search is usually given leaves half of it for the keywords. */
    private Duration embeddingTimeout(Duration timeout) {
        return timeout.compareTo(settings.timeout()) < 0
                ? min(settings.embeddingTimeout(), timeout.dividedBy(2))
                : settings.embeddingTimeout();
    }

    private Duration timeUntil(Instant deadline, Duration atLeast) {
        Duration left = Duration.between(clock.instant(), deadline);
        return left.compareTo(atLeast) < 0 ? atLeast : left;
    }

    private static Duration min(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
