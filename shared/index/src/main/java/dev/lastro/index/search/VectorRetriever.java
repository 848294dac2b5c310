package dev.lastro.index.search;

import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Values;
import java.util.List;

/** Finds the passages that are nearest to a query's vector. */
final class VectorRetriever {

    /** Up to here, comparing with every passage of the tenant costs about what the index does, and misses nothing. */
    private static final int EXACT_UP_TO = 2_000;

    private static final int MIN_EF_SEARCH = 100;

    /** The most that pgvector takes. */
    private static final int MAX_EF_SEARCH = 1_000;

    private final int dimensions;
    private final boolean usesIndex;

    VectorRetriever(int dimensions, long passages, boolean mayUseIndex) {
        this.dimensions = dimensions;
        this.usesIndex = mayUseIndex && passages > EXACT_UP_TO && dimensions <= Partitions.MAX_INDEXED_DIMENSIONS;
    }

    /** HNSW filters after it has scanned, and gives up on a narrow scope or among deleted rows, so a short result is never believed. */
    List<Match> nearest(PassageScan scan, int count) {
        Values values = scan.scope().values().and("count", count);
        if (usesIndex) {
            scan.database()
                    .sql(
                            "select set_config('hnsw.ef_search', ?::text, true), set_config('hnsw.iterative_scan', 'relaxed_order', true)")
                    .param(Math.clamp(2L * count, MIN_EF_SEARCH, MAX_EF_SEARCH))
                    .query()
                    .listOfRows();
            String byIndex = "order by p.embedding::halfvec(%1$d) <#> :vector::real[]::halfvec(%1$d) limit :count"
                    .formatted(dimensions);
            List<Match> found = scan.list(scan.scope().scanned() + byIndex, values);
            if (found.size() == count) {
                return found;
            }
        }
        // Without the cast to a fixed size, this expression is not the indexed one.
        return scan.list(
                scan.scope().joined() + "order by p.embedding <#> (select :vector::real[]::halfvec), p.id limit :count",
                values);
    }
}
