package dev.lastro.server.api.search;

import dev.lastro.client.model.Hit;
import dev.lastro.index.search.Query;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search.
 *
 * @param degraded what the search had to do without
 * @param vector the query's, unless the search went without
 */
public record SearchResult(List<Hit> hits, List<String> degraded, int generation, Query.@Nullable Vector vector) {

    public float @Nullable [] vectorValues() {
        return vector == null ? null : vector.values();
    }

    SearchResult withHits(List<Hit> others) {
        return new SearchResult(others, degraded, generation, vector);
    }

    public SearchResult without(String part) {
        return new SearchResult(
                hits,
                Stream.concat(degraded.stream(), Stream.of(part)).distinct().toList(),
                generation,
                vector);
    }
}
