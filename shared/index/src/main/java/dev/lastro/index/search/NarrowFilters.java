package dev.lastro.index.search;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.filter.IndexedCondition;
import java.util.List;
import java.util.Optional;

/** Lists the documents of a filter that keeps only a few. A search then starts from those, where an index of passages would pass them by. */
record NarrowFilters(Database database) {

    private static final int MAX_DOCUMENTS = 2_000;
    private static final int MAX_PASSAGES = 5_000;

    /** The keys of the documents that pass. Empty if they or their passages are many, or no index can tell. */
    Optional<List<Long>> documentsOf(ScopeFilter scope, Filter filter) {
        Values values = scope.values().and("limit", MAX_DOCUMENTS + 1);
        return IndexedCondition.of(filter, values)
                .map(indexed -> database.sql("""
                        select d.key from documents d
                        where d.collection_id = (select collection_id from generations where id = :generation) and %s and %s
                        limit :limit
                        """.formatted(indexed, scope.documents()))
                        .paramSource(values)
                        .query((row, number) -> row.getLong(1))
                        .list())
                .filter(keys -> keys.size() <= MAX_DOCUMENTS && haveFewPassages(scope, keys));
    }

    private boolean haveFewPassages(ScopeFilter scope, List<Long> keys) {
        return database.sql("""
                        select not exists (select from passages
                                           where generation_id = :generation and document_key = any(:keys::bigint[]) offset :most)
                        """)
                .paramSource(scope.values().and("keys", keys).and("most", MAX_PASSAGES))
                .query(Boolean.class)
                .single();
    }
}
