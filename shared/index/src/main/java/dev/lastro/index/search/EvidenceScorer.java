package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.Hit;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.filter.Filter;
import dev.lastro.text.language.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Measures hits on scales that, unlike their scores, mean the same from one search to the next. */
@Component
public class EvidenceScorer {
    /**
     * A hit with its measures.
     *
     * @param cosine 0 for a query without a vector
     * @param coverage the share of the query's words that the passage has, each weighed by its idf
     */
    public record Appraisal(Hit hit, long documentKey, double cosine, double coverage) {}

    private record Row(long id, long documentKey, Language language, double cosine, Set<String> lexemes) {}

    private final Database database;
    private final CorpusStatistics statistics;
    private final QueryAnalyser analyser;

    EvidenceScorer(Database database, CorpusStatistics statistics, QueryAnalyser analyser) {
        this.database = database;
        this.statistics = statistics;
        this.analyser = analyser;
    }

    /** In the order of the hits, less any that the scope has lost since they were found. */
    public List<Appraisal> appraise(
            Scope scope, Generation generation, String words, float @Nullable [] vector, List<Hit> hits) {
        Map<Long, Row> rows =
                hits.isEmpty() ? Map.of() : read(new ScopeFilter(scope, generation, Filter.none()), vector, hits);
        if (rows.isEmpty()) {
            return List.of();
        }
        QueryTerms terms = analyser.analyse(
                words, rows.values().stream().map(Row::language).collect(Collectors.toSet()));
        TermStatistics known = statistics.of(generation, scope.tenant());
        List<Appraisal> appraisals = new ArrayList<>();
        for (Hit hit : hits) {
            Row row = rows.get(hit.passageId());
            if (row != null) {
                appraisals.add(new Appraisal(
                        hit, row.documentKey(), row.cosine(), coverage(terms.in(row.language()), row, known)));
            }
        }
        return appraisals;
    }

    private Map<Long, Row> read(ScopeFilter scopeFilter, float @Nullable [] vector, List<Hit> hits) {
        return database
                .sql("""
                select p.id, p.document_key, p.language, tsvector_to_array(p.lexemes) as lexemes,
                       coalesce(-(p.embedding <#> :vector::real[]::halfvec), 0) as cosine
                """ + scopeFilter.joined() + "and p.id = any(:ids::bigint[])")
                .paramSource(scopeFilter
                        .values()
                        .and("vector", vector)
                        .and("ids", hits.stream().map(Hit::passageId).toList()))
                .query((row, number) -> new Row(
                        row.getLong("id"),
                        row.getLong("document_key"),
                        Language.ofConfiguration(row.getString("language")),
                        row.getDouble("cosine"),
                        Set.copyOf(requireNonNull(Rows.strings(row, "lexemes")))))
                .list()
                .stream()
                .collect(Collectors.toMap(Row::id, row -> row));
    }

    private static double coverage(Set<String> asked, Row passage, TermStatistics known) {
        double whole = asked.stream().mapToDouble(known::idf).sum();
        double covered = asked.stream()
                .filter(passage.lexemes()::contains)
                .mapToDouble(known::idf)
                .sum();
        return whole == 0 ? 0 : covered / whole;
    }
}
