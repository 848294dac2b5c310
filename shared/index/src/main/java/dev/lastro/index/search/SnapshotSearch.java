package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.Hit;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.statistics.CorpusSize;
import dev.lastro.index.statistics.CorpusStatistics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements of one search. They run in one snapshot of one server, so that a reply never mixes two versions of a document. */
record SnapshotSearch(
        Scope scope, Generation generation, Query query, Supplier<Optional<Query.Vector>> embedding, Duration timeout) {

    /** From this share of a generation on, a tenant's entry in the text index costs more to read than it rules out. */
    private static final double DOMINANT_SHARE = 0.5;

    SnapshotSearch within(Duration other) {
        return new SnapshotSearch(scope, generation, query, embedding, other);
    }

    HybridSearch.Result run(Database database, boolean mayUseIndex) {
        // Before the plans are fixed, since this statement costs far more to plan than to run.
        CorpusSize size = new CorpusStatistics(database).size(generation.id(), scope.tenant());
        begin(database, size);
        QueryPreparation.Prepared prepared =
                new QueryPreparation(database).prepare(scope, generation, size, query.filter(), query.text());
        ScopeFilter visible = prepared.scan().scope();
        boolean isLarge = size.passages() > Partitions.EXACT_UP_TO;
        Optional<List<Long>> few =
                isLarge ? new NarrowFilters(database).documentsOf(visible, query.filter()) : Optional.empty();
        ScopeFilter searched = few.map(visible::amongDocuments)
                .orElse(isLarge && size.share() >= DOMINANT_SHARE ? visible.withTenantUnindexed() : visible);
        // As late as can be, since the model may still be at work.
        Query.Vector vector = embedding.get().orElse(null);
        VectorRetriever vectors =
                vector == null ? null : VectorRetriever.of(vector.values().length, size, mayUseIndex && few.isEmpty());
        List<Ranking.Ranked> page = new Ranking(query, vector, prepared.query(), prepared.bm25(), vectors)
                .page(prepared.scan().within(searched).comparedWith(vector));
        Map<Long, Hit> read = new HitReader(database)
                .read(
                        visible,
                        query.text(),
                        query.options(),
                        page.stream().map(Ranking.Ranked::id).toList());
        return new HybridSearch.Result(
                page.stream()
                        .map(ranked ->
                                requireNonNull(read.get(ranked.id())).withScores(ranked.score(), ranked.relevance()))
                        .toList(),
                size.awaitsAnalysis());
    }

    /**
     * Fixes how this transaction is planned. A generic plan would be the same for a tenant of ten passages and one of a
     * million. Starting a parallel worker takes longer than a whole search of a small tenant, so it is priced for the
     * scans that take seconds.
     */
    private void begin(Database database, CorpusSize size) {
        List<Map<String, @Nullable Object>> current = database.sql("""
                        select set_config('plan_cache_mode', 'force_custom_plan', true),
                               set_config('enable_seqscan', 'off', true),
                               set_config('parallel_setup_cost', '100000', true),
                               set_config('hnsw.ef_search', :ef_search::text, true),
                               set_config('hnsw.iterative_scan', 'relaxed_order', true),
                               set_config('statement_timeout', :timeout::text, true)
                        from generations g
                        where id = :generation and not dropping
                          and (not :active or exists (select from collections c
                                                      where c.id = g.collection_id and c.active_generation_id = g.id))
                        """)
                .paramSource(Values.of("generation", generation.id())
                        .and("active", generation.state() == GenerationState.ACTIVE)
                        .and("ef_search", VectorRetriever.efSearch(size))
                        .and("timeout", Math.max(1, timeout.toMillis())))
                .query()
                .listOfRows();
        if (current.isEmpty()) {
            throw new OutdatedException("Generation " + generation.id());
        }
    }
}
