package dev.lastro.index.search;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.filter.Filter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A document's stored text, if a search in the same scope could find it. */
@Component
public class DocumentTexts {

    /** {@code more} tells whether the text goes on after it. */
    public record Part(@Nullable String title, @Nullable String url, long version, String text, boolean more) {}

    private final Database database;

    DocumentTexts(Database database) {
        this.database = database;
    }

    /** Counted in code points. A text that awaits redaction is read whole, or a value at the part's edge would escape it. */
    public Optional<Part> read(Scope scope, CollectionView collection, String documentId, int start, int length) {
        ScopeFilter scopeFilter = new ScopeFilter(scope, collection.active(), Filter.none());
        return database.sql("""
      select title, url, version, pending_redaction,
             case when pending_redaction is null then substr(text, :start + 1, :length + 1) else text end as text
      from (select d.title, d.url, d.version, t.text, %s
            from documents d join document_texts t on t.document_key = d.key
            where d.collection_id = :collection and d.id = :id and %s) as found
      """.formatted(PendingRedaction.COLUMN, scopeFilter.documents()))
                .paramSource(scopeFilter
                        .values()
                        .and("collection", collection.id())
                        .and("id", documentId)
                        .and("start", start)
                        .and("length", length))
                .query((row, number) -> part(row, start, length))
                .optional();
    }

    private static Part part(ResultSet row, int start, int length) throws SQLException {
        PendingRedaction redaction = PendingRedaction.of(row);
        int skipped = row.getString("pending_redaction") == null ? 0 : start;
        int[] points = redaction
                .text(row.getString("text"))
                .codePoints()
                .skip(skipped)
                .limit(length + 1L)
                .toArray();
        return new Part(
                redaction.optionalText(row.getString("title")),
                row.getString("url"),
                row.getLong("version"),
                new String(points, 0, Math.min(length, points.length)),
                points.length > length);
    }
}
