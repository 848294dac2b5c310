package dev.lastro.index.search;

import dev.lastro.index.collection.Generation;
import dev.lastro.index.database.Database;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.statistics.CorpusSize;
import dev.lastro.index.statistics.CorpusStatistics;
import dev.lastro.index.statistics.TermStatistics;
import dev.lastro.text.analysis.AnalysedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Analyses a query in the languages of the tenant that it searches, and finds its terms' statistics. */
final class QueryPreparation {

    /** In a tenant up to this size, a few writes can change which of a query's words are the rare ones. */
    private static final int SMALL_TENANT = 2_000;

    record Prepared(AnalysedQuery query, Bm25 bm25, PassageScan scan) {}

    private final Database database;
    private final CorpusStatistics statistics;

    QueryPreparation(Database database) {
        this.database = database;
        this.statistics = new CorpusStatistics(database);
    }

    Prepared prepare(Scope scope, Generation generation, CorpusSize size, Filter filter, String text) {
        AnalysedQuery query = AnalysedQuery.of(text, size.languages());
        PassageScan scan = new PassageScan(
                database, new ScopeFilter(scope, generation, filter), query.terms(), /* vector= */ null);
        boolean isBehind = size.changedSinceCount() && (size.passages() <= SMALL_TENANT || size.passagesAtCount() == 0);
        TermStatistics terms = isBehind && !query.words().isEmpty()
                ? amongMatches(scan.within(new ScopeFilter(scope, generation, Filter.none())), size)
                : statistics.of(generation.id(), scope.tenant(), size, query.terms());
        return new Prepared(query, new Bm25(query, terms), scan);
    }

    /** For the second or two until a worker has counted, the query's own matches tell which of its words are rare. */
    private static TermStatistics amongMatches(PassageScan scan, CorpusSize size) {
        List<Match> matches = new ArrayList<>();
        scan.forEachMatching(List.of(TsQuery.anyOf(scan.terms())), List.of(), SMALL_TENANT, matches::add);
        Map<String, Long> frequencies = matches.stream()
                .flatMap(match -> match.positions().keySet().stream())
                .collect(Collectors.groupingBy(term -> term, Collectors.counting()));
        return TermStatistics.scaled(
                size, frequencies, matches.size() < SMALL_TENANT ? 1 : (double) size.passages() / SMALL_TENANT);
    }
}
