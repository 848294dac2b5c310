package dev.lastro.index.search;

import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Values;
import dev.lastro.index.statistics.CorpusSize;
import java.util.List;

/** Finds the passages that are nearest to a query's vector. */
record VectorRetriever(int dimensions, boolean usesIndex, int efSearch) {

    /** Enough for a recall of 0.95 in a graph of up to so many passages. */
    private static final int MIN_EF_SEARCH = 100;

    private static final double MIN_EF_UP_TO_PASSAGES = 100_000;

    /** The most that pgvector takes. */
    private static final int MAX_EF_SEARCH = 1_000;

    /** HNSW walks through other tenants' passages too, so the smaller a tenant's share, the more passages are quicker compared one by one. */
    static VectorRetriever of(int dimensions, CorpusSize size, boolean mayUseIndex) {
        return new VectorRetriever(
                dimensions,
                mayUseIndex
                        && dimensions <= Partitions.MAX_INDEXED_DIMENSIONS
                        && size.passages() * size.share() > Partitions.EXACT_UP_TO,
                efSearch(size));
    }

    /** What a search's transaction starts with. A larger graph needs more candidates for the same recall. */
    static int efSearch(CorpusSize size) {
        long scaled = Math.round(MIN_EF_SEARCH * Math.sqrt(size.inGeneration() / MIN_EF_UP_TO_PASSAGES));
        return Math.clamp(scaled, MIN_EF_SEARCH, MAX_EF_SEARCH);
    }

    /** HNSW filters after it has scanned, and gives up on a narrow scope or among deleted rows, so a short result is never believed. */
    List<Match> nearest(PassageScan scan, int count) {
        Values values = scan.scope().values().and("count", count);
        if (usesIndex) {
            if (2 * count > efSearch) {
                scan.database()
                        .sql("select set_config('hnsw.ef_search', ?::text, true)")
                        .param(Math.min(2 * count, MAX_EF_SEARCH))
                        .query()
                        .listOfRows();
            }
            String byIndex = "order by p.embedding::halfvec(%1$d) <#> :vector::real[]::halfvec(%1$d) limit :count"
                    .formatted(dimensions);
            List<Match> found = scan.list(scan.scope().scanned() + byIndex, values);
            if (found.size() == count) {
                return found;
            }
        }
        // Without the cast to a fixed size, this expression is not the indexed one.
        String exactly = "order by p.embedding <#> (select :vector::real[]::halfvec), p.id limit :count";
        return scan.list(
                (scan.scope().isFiltered()
                                ? scan.scope().joined()
                                : scan.scope().scanned())
                        + exactly,
                values);
    }
}
