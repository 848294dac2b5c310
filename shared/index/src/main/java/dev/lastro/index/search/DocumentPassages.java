package dev.lastro.index.search;

import dev.lastro.client.model.StoredPassage;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.filter.Filter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.springframework.stereotype.Component;

/** One document's passages, as far as a search in the same scope could find them. */
@Component
public class DocumentPassages {

    private final Database database;

    DocumentPassages(Database database) {
        this.database = database;
    }

    /** Those of the active generation, in the order of the text. */
    public List<StoredPassage> list(Scope scope, CollectionView collection, String documentId, int offset, int limit) {
        ScopeFilter scopeFilter = new ScopeFilter(scope, collection.active(), Filter.none());
        return database.sql("""
                select p.id as passage_id, d.version, p.start_point as start, p.end_point as "end", p.heading, p.page,
                       p.tokens, p.language, p.text,
                """ + PendingRedaction.COLUMN + scopeFilter.joined() + """
                  and d.collection_id = :collection and d.id = :id
                order by p.start_point, p.id
                offset :offset limit :limit
                """)
                .paramSource(scopeFilter
                        .values()
                        .and("collection", collection.id())
                        .and("id", documentId)
                        .and("offset", offset)
                        .and("limit", limit))
                .query(DocumentPassages::passage)
                .list();
    }

    private static StoredPassage passage(ResultSet row, int number) throws SQLException {
        PendingRedaction redaction = PendingRedaction.of(row);
        return new StoredPassage(
                row.getLong("passage_id"),
                row.getLong("version"),
                row.getInt("start"),
                row.getInt("end"),
                redaction.optionalText(row.getString("heading")),
                row.getObject("page", Integer.class),
                row.getInt("tokens"),
                row.getString("language"),
                redaction.text(row.getString("text")));
    }
}
