package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.Hit;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import dev.lastro.index.database.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Searches one generation in one snapshot, so that a reply never mixes two versions of a document. */
@Component
public class HybridSearch {

    /**
     * The hits, best first.
     *
     * @param awaitsAnalysis whether some of the tenant's passages still have an earlier analyser's terms
     */
    public record Result(List<Hit> hits, boolean awaitsAnalysis) {}

    private final Database database;
    private final QueryPreparation preparation;
    private final HitReader hits;
    private final Partitions partitions;

    HybridSearch(Database database, QueryPreparation preparation, HitReader hits, Partitions partitions) {
        this.database = database;
        this.preparation = preparation;
        this.hits = hits;
        this.partitions = partitions;
    }

    /**
     * The best passages that the scope may see.
     *
     * @throws OutdatedException if the generation has been dropped or has lost the alias since the caller chose it
     */
    public Result search(Scope scope, Generation generation, Query query, Duration timeout) {
        try {
            return search(scope, generation, query, timeout, /* mayUseIndex= */ true);
        } catch (DataAccessException e) {
            if (query.vector() == null || !Outages.isCorruption(e)) {
                throw e;
            }
            Result result = search(scope, generation, query, timeout, /* mayUseIndex= */ false);
            // Only now is the fault known to lie in the index.
            partitions.discardIndex(generation.id());
            return result;
        }
    }

    private Result search(Scope scope, Generation generation, Query query, Duration timeout, boolean mayUseIndex) {
        return database.snapshot(timeout, () -> {
            begin(generation, timeout);
            float[] vector = query.values();
            QueryPreparation.Prepared prepared =
                    preparation.prepare(scope, generation, query.filter(), query.text(), vector);
            VectorRetriever vectors = vector == null
                    ? null
                    : new VectorRetriever(vector.length, prepared.size().passages(), mayUseIndex);

            List<Ranking.Ranked> page =
                    new Ranking(query, prepared.query(), prepared.bm25(), vectors).page(prepared.scan());

            Map<Long, Hit> read = hits.read(
                    prepared.scan().scope(),
                    query.text(),
                    query.options(),
                    page.stream().map(Ranking.Ranked::id).toList());
            return new Result(
                    page.stream()
                            .map(ranked -> requireNonNull(read.get(ranked.id()))
                                    .withScores(ranked.score(), ranked.relevance()))
                            .toList(),
                    prepared.size().awaitsAnalysis());
        });
    }

    /**
     * Fixes how this transaction is planned. A generic plan would be the same for a tenant of ten passages and one of a
     * million. Starting a parallel worker takes longer than a whole search of a small tenant, so it is priced for the
     * scans that take seconds.
     */
    private void begin(Generation generation, Duration timeout) {
        List<Map<String, @Nullable Object>> current = database.sql("""
                select set_config('plan_cache_mode', 'force_custom_plan', true),
                       set_config('enable_seqscan', 'off', true),
                       set_config('parallel_setup_cost', '100000', true),
                       set_config('statement_timeout', :timeout::text, true)
                from generations g
                where id = :generation and not dropping
                  and (not :active or exists (select from collections c
                                              where c.id = g.collection_id and c.active_generation_id = g.id))
                """)
                .paramSource(Values.of("generation", generation.id())
                        .and("active", generation.state() == GenerationState.ACTIVE)
                        .and("timeout", Math.max(1, timeout.toMillis())))
                .query()
                .listOfRows();
        if (current.isEmpty()) {
            throw new OutdatedException("Generation " + generation.id());
        }
    }
}
