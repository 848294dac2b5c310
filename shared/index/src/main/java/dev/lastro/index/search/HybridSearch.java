package dev.lastro.index.search;

import dev.lastro.client.model.Hit;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import dev.lastro.index.replica.Replicas;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Searches one generation: on a replica that has caught up, or else on the primary. */
@Component
public class HybridSearch {

    /**
     * The hits, best first.
     *
     * @param awaitsAnalysis whether some of the tenant's passages still have an earlier analyser's terms
     */
    public record Result(List<Hit> hits, boolean awaitsAnalysis) {}

    private final Database primary;
    private final Replicas replicas;
    private final Partitions partitions;

    HybridSearch(Database primary, Replicas replicas, Partitions partitions) {
        this.primary = primary;
        this.replicas = replicas;
        this.partitions = partitions;
    }

    /**
     * The best passages that the scope may see. After a replica has failed, the primary has a quarter of the timeout at least.
     *
     * @param embedding waits for the query's vector, and gives the same at each call. Without one, keywords alone count, in any mode
     * @throws OutdatedException if the generation has been dropped or has lost the alias since the caller chose it
     */
    public Result search(
            Scope scope,
            Generation generation,
            Query query,
            Supplier<Optional<Query.Vector>> embedding,
            Duration timeout) {
        SnapshotSearch search = new SnapshotSearch(scope, generation, query, embedding, timeout);
        long began = System.nanoTime();
        return replicas.read(timeout, replica -> search.run(replica, /* mayUseIndex= */ true))
                .orElseGet(() -> {
                    Duration left = timeout.minusNanos(System.nanoTime() - began);
                    return onPrimary(search.within(Collections.max(List.of(left, timeout.dividedBy(4)))));
                });
    }

    private Result onPrimary(SnapshotSearch search) {
        try {
            return primary.snapshot(search.timeout(), () -> search.run(primary, /* mayUseIndex= */ true));
        } catch (DataAccessException e) {
            if (!Outages.isCorruption(e) || search.embedding().get().isEmpty()) {
                throw e;
            }
            Result result = primary.snapshot(search.timeout(), () -> search.run(primary, /* mayUseIndex= */ false));
            // Only now is the fault known to lie in the index.
            partitions.discardIndex(search.generation().id());
            return result;
        }
    }
}
