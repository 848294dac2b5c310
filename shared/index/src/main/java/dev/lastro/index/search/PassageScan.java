package dev.lastro.index.search;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.passage.TsVector;
import dev.lastro.text.language.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the passages in one search's scope as {@link Match}es, each with what both sides need to score it. */
@SuppressWarnings("ArrayRecordComponent")
record PassageScan(Database database, ScopeFilter scope, Set<String> terms, float @Nullable [] vector) {

    private static final int ROWS_AT_ONCE = 2_000;

    PassageScan within(ScopeFilter narrower) {
        return new PassageScan(database, narrower, terms, vector);
    }

    /** Its matches have their cosines with this vector, or with none 0. */
    PassageScan comparedWith(Query.@Nullable Vector query) {
        return new PassageScan(database, scope, terms, query == null ? null : query.values());
    }

    /**
     * Streams the rows, since a common word has many. Marking the query's terms and keeping only the marked ones is far
     * cheaper than unnesting a tsvector.
     *
     * @param source one of the scope's clauses, and what follows it
     */
    void forEach(String source, Values values, Consumer<Match> action) {
        String cosine = vector == null ? "0" : "-(embedding <#> (select :vector::real[]::halfvec))";
        database.sql("""
                select id, document_key, language, words, %s as cosine,
                       ts_filter(setweight(lexemes, 'A', :terms::text[]), '{a}')::text as matched
                from (select p.id, p.document_key, p.language, p.words, p.embedding, p.lexemes %s) as found
                """.formatted(cosine, source))
                .withFetchSize(ROWS_AT_ONCE)
                .paramSource(values.and("vector", vector).and("terms", terms))
                .query(row -> {
                    action.accept(new Match(
                            row.getLong("id"),
                            row.getLong("document_key"),
                            Language.ofLabel(row.getString("language")),
                            row.getInt("words"),
                            row.getDouble("cosine"),
                            TsVector.parse(row.getString("matched"))));
                });
    }

    List<Match> list(String source, Values values) {
        List<Match> matches = new ArrayList<>();
        forEach(source, values, matches::add);
        return matches;
    }

    /** Up to so many of the passages that meet any of the first conditions, and all of the second. */
    void forEachMatching(List<String> anyOf, List<String> allOf, int limit, Consumer<Match> action) {
        String required = allOf.isEmpty() ? "" : scope.having("p.lexemes @@ :all::tsquery");
        forEach(
                scope.scanned() + scope.having("p.lexemes @@ any(:any::tsquery[])") + required + "limit :limit",
                scope.values()
                        .and("any", anyOf)
                        .and("all", String.join(" & ", allOf))
                        .and("limit", limit),
                action);
    }
}
