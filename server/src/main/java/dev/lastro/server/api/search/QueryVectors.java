package dev.lastro.server.api.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.cost.Tokens;
import dev.lastro.index.search.Query;
import dev.lastro.index.search.Scope;
import dev.lastro.models.Embeddings;
import dev.lastro.protocol.Sha256;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps the vectors of recent queries. Scopes share none, as a quick reply would tell one what another has asked. */
@Component
class QueryVectors {
    /** The key and the objects around a vector. */
    private static final int BYTES_PER_ENTRY = 300;

    private record Key(Scope scope, int generation, String textHash) {}

    private final QueryEmbedder embedder;
    private final Baselines baselines;
    private final @Nullable Cache<Key, Embeddings> recent;

    QueryVectors(QueryEmbedder embedder, Baselines baselines, SearchSettings settings) {
        long bytes = settings.embeddingCache().toBytes();
        this.embedder = embedder;
        this.baselines = baselines;
        this.recent = bytes == 0
                ? null
                : Caffeine.newBuilder()
                        .maximumWeight(bytes)
                        .<Key, Embeddings>weigher((key, query) ->
                                BYTES_PER_ENTRY + Float.BYTES * query.vectors().getFirst().length)
                        .build();
    }

    /** Null if the search wants no vector, or the model gives none. */
    Query.@Nullable Vector of(Generation generation, Search search, Duration timeout, Trace trace) {
        long began = System.nanoTime();
        float[] values = search.mode() == SearchMode.KEYWORD ? null : embed(generation, search, timeout, trace);
        if (values == null) {
            return null;
        }
        OptionalDouble baseline = baselines.of(generation, values, timeout.minusNanos(System.nanoTime() - began));
        return baseline.isEmpty()
                ? null
                : new Query.Vector(values, baseline.getAsDouble(), language -> embedder.knows(generation, language));
    }

    private float @Nullable [] embed(Generation generation, Search search, Duration timeout, Trace trace) {
        Key key = new Key(search.scope(), generation.id(), Sha256.ofParts(search.words()));
        Embeddings known = recent == null ? null : recent.getIfPresent(key);
        if (known != null) {
            trace.retrievedFrom(CacheOutcome.EMBEDDING);
            trace.saved(new Tokens(generation.model(), known.tokens(), 0));
            return known.vectors().getFirst();
        }
        Embeddings fresh = trace.time("embed", () -> embedder.embed(generation, search.words(), timeout))
                .orElse(null);
        if (fresh == null) {
            return null;
        }
        trace.embedded(new Tokens(generation.model(), fresh.tokens(), 0));
        if (recent != null) {
            recent.put(key, fresh);
        }
        return fresh.vectors().getFirst();
    }
}
