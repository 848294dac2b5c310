package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Hit;
import dev.lastro.client.model.JsonObject;
import dev.lastro.client.model.TextRange;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.Highlighter;
import dev.lastro.text.language.Language;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads passages as hits, without scores, and with the highlights and neighbours that a search asks for. */
@Component
public class HitReader {

    private record Row(Hit hit, long documentKey, Language language) {}

    private final Database database;

    HitReader(Database database) {
        this.database = database;
    }

    /** Those of the passages that still exist and that the scope may see, by id. */
    public Map<Long, Hit> read(Scope scope, Generation generation, Query query, List<Long> passageIds) {
        return database.snapshot(() ->
                read(new ScopeFilter(scope, generation, query.filter()), query.text(), query.options(), passageIds));
    }

    Map<Long, Hit> read(ScopeFilter scope, String query, SearchOptions options, List<Long> passageIds) {
        List<Row> rows = rows(scope, passageIds);
        Map<Long, Hit> hits = new HashMap<>();
        rows.forEach(row -> hits.put(row.hit().passageId(), row.hit()));
        if (options.highlight()) {
            AnalysedQuery words =
                    AnalysedQuery.of(query, rows.stream().map(Row::language).collect(Collectors.toSet()));
            rows.forEach(row -> hits.put(row.hit().passageId(), highlighted(row, words)));
        }
        if (options.neighbours() > 0) {
            addNeighbours(scope, rows.stream().map(Row::documentKey).distinct().toList(), options.neighbours(), hits);
        }
        return hits;
    }

    private static Hit highlighted(Row row, AnalysedQuery query) {
        return row.hit()
                .withHighlights(Highlighter.marks(row.hit().text(), row.language(), query).stream()
                        .map(mark -> new TextRange(mark.start(), mark.end()))
                        .toList());
    }

    private void addNeighbours(ScopeFilter scope, List<Long> documentKeys, int count, Map<Long, Hit> hits) {
        record Around(long id, List<Long> before, List<Long> after) {}
        List<Around> arounds = database.sql("""
                select * from (
                    select p.id,
                           array_agg(p.id::text) over (reading rows between :count preceding and 1 preceding) as before,
                           array_agg(p.id::text) over (reading rows between 1 following and :count following) as after
                """ + scope.joined() + """
                    and p.document_key = any(:documents::bigint[])
                    window reading as (partition by p.document_key order by p.start_point)) as passages
                where id = any(:ids::bigint[])
                """)
                .paramSource(scope.values()
                        .and("count", count)
                        .and("documents", documentKeys)
                        .and("ids", hits.keySet()))
                .query((row, number) -> new Around(row.getLong("id"), ids(row, "before"), ids(row, "after")))
                .list();
        Map<Long, String> texts = texts(
                scope,
                arounds.stream()
                        .flatMap(around -> Stream.concat(around.before().stream(), around.after().stream()))
                        .toList());
        Function<List<Long>, List<String>> textsOf =
                ids -> ids.stream().map(id -> requireNonNull(texts.get(id))).toList();
        for (Around around : arounds) {
            hits.computeIfPresent(
                    around.id(),
                    (id, hit) -> hit.withNeighbours(textsOf.apply(around.before()), textsOf.apply(around.after())));
        }
    }

    private Map<Long, String> texts(ScopeFilter scope, List<Long> ids) {
        Map<Long, String> texts = new HashMap<>();
        database.sql("select p.id, p.text, " + PendingRedaction.COLUMN + scope.joined()
                        + "and p.id = any(:ids::bigint[])")
                .paramSource(scope.values().and("ids", ids))
                .query(row -> {
                    texts.put(row.getLong("id"), PendingRedaction.of(row).text(row.getString("text")));
                });
        return texts;
    }

    private List<Row> rows(ScopeFilter scope, List<Long> ids) {
        return database.sql("""
                select d.id as document_id, d.version, d.title, d.url, d.metadata::text, p.id, p.document_key,
                       p.language, p.text, p.start_point, p.end_point, p.heading, p.page,
                """ + PendingRedaction.COLUMN + scope.joined() + "and p.id = any(:ids::bigint[])")
                .paramSource(scope.values().and("ids", ids))
                .query((row, number) ->
                        new Row(hit(row), row.getLong("document_key"), Language.ofLabel(row.getString("language"))))
                .list();
    }

    private static List<Long> ids(ResultSet row, String column) throws SQLException {
        return requireNonNullElse(Rows.strings(row, column), List.<String>of()).stream()
                .map(Long::valueOf)
                .toList();
    }

    private static Hit hit(ResultSet row) throws SQLException {
        PendingRedaction redaction = PendingRedaction.of(row);
        return new Hit(
                row.getString("document_id"),
                row.getLong("version"),
                redaction.optionalText(row.getString("title")),
                row.getString("url"),
                redaction.text(row.getString("text")),
                0,
                0,
                new JsonObject(redaction.metadata(row.getString("metadata"))),
                row.getLong("id"),
                row.getInt("start_point"),
                row.getInt("end_point"),
                redaction.optionalText(row.getString("heading")),
                row.getObject("page", Integer.class),
                null,
                null,
                null);
    }
}
