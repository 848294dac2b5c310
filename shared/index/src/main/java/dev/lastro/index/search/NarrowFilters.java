package dev.lastro.index.search;

import dev.lastro.index.collection.Generation;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.filter.IndexedCondition;
import java.util.List;
import java.util.Optional;

/** Lists the documents of a filter that keeps only a few. A search then starts from those, where an index of passages would pass them by. */
record NarrowFilters(Database database) {

    private static final int MAX_DOCUMENTS = 2_000;

    /** The keys of all the documents that may pass, and perhaps others. Empty if they are many, or no index can tell. */
    Optional<List<Long>> documentsOf(Scope scope, Generation generation, Filter filter) {
        Values values = Values.of("generation", generation.id())
                .and("tenant", scope.tenant())
                .and("limit", MAX_DOCUMENTS + 1);
        return IndexedCondition.of(filter, values)
                .map(condition -> database.sql("""
                        select d.key from documents d
                        where d.collection_id = (select collection_id from generations where id = :generation)
                          and d.tenant = :tenant and %s
                        limit :limit
                        """.formatted(condition))
                        .paramSource(values)
                        .query((row, number) -> row.getLong(1))
                        .list())
                .filter(keys -> keys.size() <= MAX_DOCUMENTS);
    }
}
