package dev.lastro.index.search;

import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.text.language.Language;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One search's statements for finding passages. Each returns both scores, so neither side has to ask the other. */
final class Candidates {

    /** Up to here, comparing with every passage of the tenant costs about what the index does, and misses nothing. */
    private static final int EXACT_UP_TO = 2_000;

    /** A code that more passages than this have names a topic, not a thing. */
    private static final int RARE_CODE_PASSAGES = 10;

    /** How many times as many passages the next words may cover, when those before them found too few. */
    private static final long WIDENING = 4;

    private final Database database;
    private final ScopeFilter scopeFilter;
    private final QueryTerms terms;
    private final TermStatistics statistics;
    private final float @Nullable [] vector;
    private final Bm25 bm25;
    private final Set<String> rareCodes;

    Candidates(
            Database database,
            ScopeFilter scopeFilter,
            QueryTerms terms,
            TermStatistics statistics,
            float @Nullable [] vector) {
        this.database = database;
        this.scopeFilter = scopeFilter;
        this.terms = terms;
        this.statistics = statistics;
        this.vector = vector;
        this.bm25 = new Bm25(terms, statistics);
        this.rareCodes = terms.codes().stream()
                .filter(code -> statistics.frequency(code) <= RARE_CODE_PASSAGES)
                .collect(Collectors.toSet());
    }

    /**
     * The nearest passages. HNSW filters after it has scanned, and gives up on a narrow scope or among deleted rows, so
     * a short result is never believed.
     */
    List<Candidate> nearest(int count, boolean exact) {
        if (vector == null) {
            return List.of();
        }
        if (!exact && statistics.passages() > EXACT_UP_TO && vector.length <= Partitions.MAX_INDEXED_DIMENSIONS) {
            List<Candidate> found = fetch(
                    approximate(scopeFilter, vector.length),
                    scopeFilter.values().and("count", count));
            if (found.size() == count) {
                return found;
            }
        }
        // Without the cast to a fixed size, this expression is not the indexed one.
        String scan = scopeFilter.joined() + "order by p.embedding <#> (select :vector::real[]::halfvec) limit :count";
        return fetch(scan, scopeFilter.values().and("count", count));
    }

    /**
     * The best keyword matches among the passages that have one of the query's rarest words: as many of those words as
     * {@code budget} passages cover; short of {@code enough}, the next rarest; and then all. Common words still count in
     * the score; they only do not bring candidates.
     */
    List<Candidate> matching(int count, int enough, int budget) {
        Deque<String> byFrequency = terms.all().stream()
                .sorted(Comparator.comparingInt(statistics::frequency))
                .collect(Collectors.toCollection(ArrayDeque::new));
        Map<Long, Candidate> found = new HashMap<>();
        for (long reach : List.of((long) budget, WIDENING * budget, Long.MAX_VALUE)) {
            if (found.size() < enough && !byFrequency.isEmpty()) {
                having(takeRarest(byFrequency, reach), budget)
                        .forEach(candidate -> found.put(candidate.id(), candidate));
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparingDouble(Candidate::bm25).reversed().thenComparingLong(Candidate::id))
                .limit(count)
                .toList();
    }

    /** One word at least, and as many as stand in no more than so many passages. */
    private List<String> takeRarest(Deque<String> byFrequency, long passages) {
        List<String> taken = new ArrayList<>();
        long covered = 0;
        do {
            covered += statistics.frequency(byFrequency.element());
            taken.add(byFrequency.remove());
        } while (!byFrequency.isEmpty() && covered + statistics.frequency(byFrequency.element()) <= passages);
        return taken;
    }

    private static String approximate(ScopeFilter scopeFilter, int dimensions) {
        return scopeFilter.scanned()
                + "order by p.embedding::halfvec(%1$d) <#> :vector::real[]::halfvec(%1$d) limit :count"
                        .formatted(dimensions);
    }

    /** Where the words are too common for the budget, PostgreSQL's cruder rank decides which matches are scored. */
    private List<Candidate> having(List<String> lexemes, int budget) {
        boolean overBudget = lexemes.stream().mapToLong(statistics::frequency).sum() > budget;
        String order = overBudget ? "order by ts_rank(p.lexemes, :all::tsquery, 1) desc" : "";
        Values values = scopeFilter
                .values()
                .and("any", anyOf(lexemes))
                .and("all", anyOf(terms.all()))
                .and("count", overBudget ? budget : 2 * budget);
        return fetch(scopeFilter.scanned() + "and p.lexemes @@ :any::tsquery " + order + " limit :count", values)
                .stream()
                .filter(candidate -> candidate.bm25() > 0)
                .toList();
    }

    /** Marking the query's lexemes and keeping only the marked ones is far cheaper than unnesting a tsvector. */
    private List<Candidate> fetch(String source, Values values) {
        String cosine = vector == null ? "0" : "-(embedding <#> (select :vector::real[]::halfvec))";
        return database.sql("""
                select id, document_key, language, words, %s as cosine,
                       ts_filter(setweight(lexemes, 'A', :lexemes::text[]), '{a}')::text as matched
                from (select p.id, p.document_key, p.language, p.words, p.embedding, p.lexemes %s) as found
                """.formatted(cosine, source))
                .paramSource(values.and("vector", vector).and("lexemes", terms.all()))
                .query(this::candidate)
                .list();
    }

    private Candidate candidate(ResultSet row, int number) throws SQLException {
        Map<String, Integer> occurrences = occurrences(row.getString("matched"));
        Language language = Language.ofConfiguration(row.getString("language"));

        return new Candidate(
                row.getLong("id"),
                row.getLong("document_key"),
                language,
                row.getDouble("cosine"),
                bm25.score(language, occurrences, row.getInt("words")),
                rareCodes.isEmpty() ? 0 : codeShare(language, occurrences.keySet()));
    }

    private double codeShare(Language language, Set<String> matched) {
        List<String> codes =
                terms.in(language).stream().filter(rareCodes::contains).toList();
        return (double) codes.stream().filter(matched::contains).count() / Math.max(1, codes.size());
    }

    /** Reads a tsvector such as {@code 'cat':3A,9A 'dog':4A}. No lexeme has a quote or a space in it. */
    private static Map<String, Integer> occurrences(String tsvector) {
        Map<String, Integer> occurrences = new HashMap<>();
        int opening = tsvector.indexOf('\'');
        while (opening >= 0) {
            int closing = tsvector.indexOf('\'', opening + 1);
            int positions = 1;
            for (int i = closing; i < tsvector.length() && tsvector.charAt(i) != ' '; i++) {
                positions += tsvector.charAt(i) == ',' ? 1 : 0;
            }
            occurrences.put(tsvector.substring(opening + 1, closing), positions);
            opening = tsvector.indexOf('\'', closing + 1);
        }
        return occurrences;
    }

    private static String anyOf(Collection<String> lexemes) {
        return lexemes.stream()
                .map(lexeme -> "'" + lexeme.replace("\\", "\\\\").replace("'", "''") + "'")
                .collect(Collectors.joining(" | "));
    }
}
