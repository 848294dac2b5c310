package dev.lastro.index.search;

import dev.lastro.client.model.Hit;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.database.Database;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.statistics.CorpusSize;
import dev.lastro.index.statistics.CorpusStatistics;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryLanguage;
import dev.lastro.text.answer.Questions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Measures a question's hits as evidence. */
@Component
public class EvidenceScorer {

    /**
     * A hit with its measures.
     *
     * @param cosine 0 for a query without a vector
     * @param coverage the share of the query's words that the passage has, each weighed by its idf
     */
    public record ScoredHit(Hit hit, long documentKey, double cosine, double coverage) {}

    /**
     * The hits with their measures.
     *
     * @param hits in their order, less any that the scope has lost since they were found
     * @param tenantPassages how many they were chosen from, at most
     * @param curve the one that gave the most relevant of them its relevance
     */
    public record ScoredHits(List<ScoredHit> hits, long tenantPassages, RelevanceModel curve) {}

    private final Database database;
    private final CorpusStatistics statistics;

    EvidenceScorer(Database database, CorpusStatistics statistics) {
        this.database = database;
        this.statistics = statistics;
    }

    public ScoredHits score(
            Scope scope, Generation generation, String words, Query.@Nullable Vector vector, List<Hit> hits) {
        return database.snapshot(() -> {
            CorpusSize size = statistics.size(generation.id(), scope.tenant());
            QueryPreparation.Prepared prepared = new QueryPreparation(database)
                    .prepare(scope, generation, size, Filter.none(), Questions.subjectOf(words));
            ScopeFilter visible = prepared.scan().scope();
            Map<Long, Match> matches = prepared
                    .scan()
                    .comparedWith(vector)
                    .list(
                            visible.joined() + "and p.id = any(:ids::bigint[])",
                            visible.values()
                                    .and(
                                            "ids",
                                            hits.stream().map(Hit::passageId).toList()))
                    .stream()
                    .collect(Collectors.toMap(Match::id, match -> match));
            List<ScoredHit> scored = hits.stream()
                    .flatMap(hit -> Stream.ofNullable(matches.get(hit.passageId()))
                            .map(match -> new ScoredHit(
                                    hit,
                                    match.documentKey(),
                                    match.cosine(),
                                    prepared.bm25().coverage(match))))
                    .toList();
            // The words that only make it a question tell most about its language.
            QueryLanguage language = new QueryLanguage(AnalysedQuery.of(words, size.languages()));
            RelevanceModel curve = hits.stream()
                    .max(Comparator.comparingDouble(Hit::relevance))
                    .map(best -> matches.get(best.passageId()))
                    .map(best -> RelevanceModel.of(vector, language, best.language()))
                    .orElse(RelevanceModel.WITHOUT_VECTOR);
            return new ScoredHits(scored, size.passages(), curve);
        });
    }
}
