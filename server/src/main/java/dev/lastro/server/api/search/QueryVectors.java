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
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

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

    boolean isLoadedInProcess(Generation generation) {
        return !embedder.isRemote(generation) && baselines.areKnown(generation);
    }

    /** Empty if the search wants no vector, or the model gives none. */
    Optional<Query.Vector> of(Generation generation, Search search, Duration timeout, Trace trace) {
        return start(generation, search, timeout, trace, Runnable::run).get();
    }

    /** The same, while the caller goes on. The trace counts only the time for which it then waits. */
    Supplier<Optional<Query.Vector>> inBackground(Generation generation, Search search, Duration timeout, Trace trace) {
        return SingletonSupplier.of(start(generation, search, timeout, trace, Thread::startVirtualThread));
    }

    private Supplier<Optional<Query.Vector>> start(
            Generation generation, Search search, Duration timeout, Trace trace, Executor thread) {
        if (search.mode() == SearchMode.KEYWORD) {
            return Optional::empty;
        }
        long deadline = System.nanoTime() + timeout.toNanos();
        Key key = new Key(search.scope(), generation.id(), Sha256.ofParts(search.words()));
        Embeddings known = recent == null ? null : recent.getIfPresent(key);
        if (known != null) {
            trace.retrievedFrom(CacheOutcome.EMBEDDING);
            trace.saved(new Tokens(generation.model(), known.tokens(), 0));
            return () -> withBaseline(generation, known, deadline);
        }
        CompletableFuture<Optional<Embeddings>> embedding = trace.time(
                "embed",
                () -> CompletableFuture.supplyAsync(() -> embedder.embed(generation, search.words(), timeout), thread));
        return () -> trace.time("embed", embedding::join).flatMap(fresh -> {
            trace.embedded(new Tokens(generation.model(), fresh.tokens(), 0));
            if (recent != null) {
                recent.put(key, fresh);
            }
            return withBaseline(generation, fresh, deadline);
        });
    }

    private Optional<Query.Vector> withBaseline(Generation generation, Embeddings query, long deadlineNanos) {
        float[] values = query.vectors().getFirst();
        OptionalDouble baseline = baselines.of(generation, values, Duration.ofNanos(deadlineNanos - System.nanoTime()));
        return baseline.isEmpty()
                ? Optional.empty()
                : Optional.of(new Query.Vector(
                        values, baseline.getAsDouble(), language -> embedder.knows(generation, language)));
    }
}
