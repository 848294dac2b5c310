package dev.lastro.server.api.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.Usage;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.cost.Tokens;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.search.HitReader;
import dev.lastro.index.search.Query;
import dev.lastro.index.search.Scope;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.protocol.Sha256;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Remembers which passages a search found, and none of their text: that is read again under the scope on each hit. */
@Component
class ResultCache {
    private static final int MAX_BYTES = 32 << 20;
    private static final int BYTES_PER_ENTRY = 500;
    private static final int BYTES_PER_PLACE = 50;

    /** Any change to the collection, such as a switch or another time to live, raises its revision. */
    private record Key(
            int generation,
            int revision,
            Duration ttl,
            Scope scope,
            SearchMode mode,
            SearchOptions options,
            Filter filter,
            String textHash) {
        static Key of(CollectionView collection, Search search) {
            return new Key(
                    collection.active().id(),
                    collection.revision(),
                    collection.searchCache(),
                    search.scope(),
                    search.mode(),
                    search.options(),
                    search.filter(),
                    Sha256.ofParts(search.text()));
        }
    }

    private record Place(long passageId, long version, double score, double relevance) {}

    /** The query's vector is kept for answers, and its tokens to show what a hit saves. */
    private record Result(List<Place> places, Query.@Nullable Vector vector, long tokens) {
        int bytes() {
            return BYTES_PER_ENTRY
                    + BYTES_PER_PLACE * places.size()
                    + (vector == null ? 0 : Float.BYTES * vector.values().length);
        }
    }

    private final HitReader reader;
    private final Cache<Key, Result> recent = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .<Key, Result>weigher((key, result) -> key.toString().length() + result.bytes())
            .expireAfter(Expiry.<Key, Result>writing((key, result) -> key.ttl()))
            .build();

    ResultCache(HitReader reader) {
        this.reader = reader;
    }

    boolean has(CollectionView collection, Search search) {
        return collection.searchCache().isPositive() && recent.getIfPresent(Key.of(collection, search)) != null;
    }

    /** Empty if any of the passages has gone, left the scope, or belongs to a newer version by now. */
    Optional<SearchResult> read(CollectionView collection, Search search, Trace trace) {
        Result result = recent.getIfPresent(Key.of(collection, search));
        if (result == null) {
            return Optional.empty();
        }
        Map<Long, Hit> current = reader.read(
                search.scope(),
                collection.active(),
                search.toQuery(),
                result.places().stream().map(Place::passageId).toList());
        List<Hit> hits = new ArrayList<>();
        for (Place place : result.places()) {
            Hit hit = current.get(place.passageId());
            if (hit == null || hit.version() != place.version()) {
                return Optional.empty();
            }
            hits.add(hit.withScores(place.score(), place.relevance()));
        }
        trace.retrievedFrom(CacheOutcome.RESULTS);
        trace.saved(new Tokens(collection.active().model(), result.tokens(), 0));
        return Optional.of(new SearchResult(hits, List.of(), collection.active().id(), result.vector()));
    }

    void remember(CollectionView collection, Search search, SearchResult found, Trace trace) {
        if (collection.searchCache().isPositive() && found.degraded().isEmpty()) {
            List<Place> places = found.hits().stream()
                    .map(hit -> new Place(hit.passageId(), hit.version(), hit.score(), hit.relevance()))
                    .toList();
            Usage usage = trace.usage();
            recent.put(
                    Key.of(collection, search),
                    new Result(places, found.vector(), usage.embeddingTokens() + usage.savedTokens()));
        }
    }
}
