package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.JsonObject;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.Partitions;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.index.filter.Filter;
import dev.lastro.text.language.Language;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Searches one generation in one snapshot, so that a reply never mixes two versions of a document. */
@Component
public class HybridSearch {

    /** How many passages each side proposes, when k asks for no more. */
    private static final int CANDIDATES = 50;

    /** How many keyword matches are scored. Alone, keywords get more, as no vectors make up for what they miss. */
    private static final int HYBRID_BUDGET = 1_000;

    private static final int KEYWORD_BUDGET = 4_000;
    private static final int MIN_EF_SEARCH = 100;

    private final Database database;
    private final CorpusStatistics statistics;
    private final QueryAnalyser analyser;
    private final Partitions partitions;

    HybridSearch(Database database, CorpusStatistics statistics, QueryAnalyser analyser, Partitions partitions) {
        this.database = database;
        this.statistics = statistics;
        this.analyser = analyser;
        this.partitions = partitions;
    }

    /**
     * The best passages that the scope may see, best first.
     *
     * @throws OutdatedException if the generation has been dropped or has lost the alias since the caller chose it
     */
    public List<Hit> search(Scope scope, Generation generation, Query query, Duration timeout) {
        try {
            return search(scope, generation, query, timeout, /* exact= */ false);
        } catch (DataAccessException e) {
            if (query.vector() == null || !Outages.isCorruption(e)) {
                throw e;
            }
            List<Hit> hits = search(scope, generation, query, timeout, /* exact= */ true);
            // Only now is the fault known to lie in the index.
            partitions.discardIndex(generation.id());
            return hits;
        }
    }

    private List<Hit> search(Scope scope, Generation generation, Query query, Duration timeout, boolean exact) {
        return database.snapshot(() -> {
            int count = Math.max(CANDIDATES, query.k());
            Set<Language> languages = begin(generation, count, timeout);
            ScopeFilter scopeFilter = new ScopeFilter(scope, generation, query.filter());
            QueryTerms terms = query.text() == null ? QueryTerms.NONE : analyser.analyse(query.text(), languages);
            Candidates candidates = new Candidates(
                    database, scopeFilter, terms, statistics.of(generation, scope.tenant()), query.vector());

            List<Candidate> nearest = candidates.nearest(count, exact);
            List<Candidate> matching =
                    candidates.matching(count, query.k(), query.vector() == null ? KEYWORD_BUDGET : HYBRID_BUDGET);
            List<ScoreFusion.Scored> ranked = rank(query, terms, nearest, matching);
            return read(scopeFilter, ranked.subList(0, Math.min(query.k(), ranked.size())));
        });
    }

    /** Those of the passages that still exist and that the scope may see, by id and without scores. */
    public Map<Long, Hit> read(Scope scope, Generation generation, Filter filter, List<Long> passageIds) {
        return byId(new ScopeFilter(scope, generation, filter), passageIds);
    }

    /**
     * Fixes how this transaction is planned, and returns the generation's languages. A generic plan would be the same
     * for a tenant of ten passages and one of a million. Starting a parallel worker takes longer than a whole search of
     * a small tenant, so it is priced for the scans that take seconds.
     */
    private Set<Language> begin(Generation generation, int count, Duration timeout) {
        return database
                .sql("""
                select set_config('plan_cache_mode', 'force_custom_plan', true),
                       set_config('enable_seqscan', 'off', true),
                       set_config('parallel_setup_cost', '100000', true),
                       set_config('hnsw.iterative_scan', 'relaxed_order', true),
                       set_config('hnsw.ef_search', :ef_search::text, true),
                       set_config('statement_timeout', :timeout::text, true),
                       array(select language from generation_languages where generation_id = g.id) as languages
                from generations g
                where id = :generation and not dropping
                  and (not :active or exists (select from collections c
                                              where c.id = g.collection_id and c.active_generation_id = g.id))
                """)
                .paramSource(Values.of("generation", generation.id())
                        .and("active", generation.state() == GenerationState.ACTIVE)
                        .and("ef_search", Math.max(MIN_EF_SEARCH, 2 * count))
                        .and("timeout", Math.max(1, timeout.toMillis())))
                .query((row, number) -> requireNonNull(Rows.strings(row, "languages")))
                .optional()
                .orElseThrow(() -> new OutdatedException("Generation " + generation.id()))
                .stream()
                .flatMap(name -> Language.named(name).stream())
                .collect(Collectors.toSet());
    }

    private static List<ScoreFusion.Scored> rank(
            Query query, QueryTerms terms, List<Candidate> nearest, List<Candidate> matching) {
        if (query.text() == null) {
            return ScoreFusion.rank(nearest, Candidate::cosine);
        }
        if (query.vector() == null) {
            return ScoreFusion.rank(matching, Candidate::bm25);
        }
        Map<Long, Candidate> both = new LinkedHashMap<>();
        Stream.concat(matching.stream(), nearest.stream())
                .forEach(candidate -> both.putIfAbsent(candidate.id(), candidate));
        // A query too short to have a language is taken to be in that of its best match.
        Optional<Language> language =
                terms.language().or(() -> both.values().stream().findFirst().map(Candidate::language));
        return ScoreFusion.fuse(
                both.values(), language.filter(query.modelKnows()).isPresent());
    }

    private List<Hit> read(ScopeFilter scopeFilter, List<ScoreFusion.Scored> ranked) {
        Map<Long, Hit> hits = byId(
                scopeFilter,
                ranked.stream().map(scored -> scored.candidate().id()).toList());
        return ranked.stream()
                .map(scored -> requireNonNull(hits.get(scored.candidate().id())).withScore(scored.score()))
                .toList();
    }

    private Map<Long, Hit> byId(ScopeFilter scopeFilter, List<Long> ids) {
        return database
                .sql("""
                select d.id as document_id, d.version, d.title, d.url, d.metadata::text,
                       p.id, p.text, p.start_point, p.end_point, p.heading, p.page,
                """ + PendingRedaction.COLUMN + scopeFilter.joined() + "and p.id = any(:ids::bigint[])")
                .paramSource(scopeFilter.values().and("ids", ids))
                .query(HybridSearch::hit)
                .list()
                .stream()
                .collect(Collectors.toMap(Hit::passageId, hit -> hit));
    }

    private static Hit hit(ResultSet row, int number) throws SQLException {
        PendingRedaction redaction = PendingRedaction.of(row);
        return new Hit(
                row.getString("document_id"),
                row.getLong("version"),
                redaction.optionalText(row.getString("title")),
                row.getString("url"),
                redaction.text(row.getString("text")),
                0,
                new JsonObject(redaction.metadata(row.getString("metadata"))),
                row.getLong("id"),
                row.getInt("start_point"),
                row.getInt("end_point"),
                redaction.optionalText(row.getString("heading")),
                row.getObject("page", Integer.class));
    }

    /**
     * What to retrieve.
     *
     * @param text the words to look for; null to search by vector alone
     * @param vector from the searched generation's model; null to search by keywords alone
     * @param modelKnows the languages in which that model's vectors are worth trusting
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Query(
            @Nullable String text, float @Nullable [] vector, Predicate<Language> modelKnows, Filter filter, int k) {}
}
