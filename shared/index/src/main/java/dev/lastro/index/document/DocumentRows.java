package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.receipt.FileWarnings;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.Metadata;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The statements that store and erase what documents say. {@link HistoryWriter} stores their versions and groups. */
@Component
class DocumentRows {

    /** Letters alone, so that it is never something to redact. */
    private static final Pattern FOLDER_MARK = Pattern.compile("[a-z]{1,32}");

    private final Database database;

    DocumentRows(Database database) {
        this.database = database;
    }

    /** A document's new content, with the SHA-256 of the text or file as it was sent. */
    record Upsert(long rowKey, StoredContent content, ExtractionRecord extraction, String sha256) {

        Values values() {
            return content.addTo(Values.of("key", rowKey))
                    .and("sha256", sha256)
                    .and("extractor", extraction.revision())
                    .and("warnings", FileWarnings.json(extraction.warnings()))
                    .and("language", content.own().language())
                    .and("source", content.own().source());
        }
    }

    void store(List<Upsert> upserts) {
        List<Values> rows = upserts.stream().map(Upsert::values).toList();
        database.batch("""
                update documents
                set content_sha256 = :sha256, title = :title, url = :url, metadata = :metadata::jsonb,
                    language = :language, source = :source, redactions = :redactions::jsonb,
                    extractor = :extractor, warnings = :warnings::jsonb
                where key = :key
                """, rows);
        storeOwn(rows);
    }

    /** Stores the same version again, after a stricter redaction or a changed catalog. The map is by row key. */
    void restate(Map<Long, StoredContent> contents) {
        List<Values> rows = contents.entrySet().stream()
                .map(entry -> entry.getValue().addTo(Values.of("key", entry.getKey())))
                .toList();
        database.batch("""
                update documents set title = :title, url = :url, metadata = :metadata::jsonb, redactions = :redactions::jsonb
                where key = :key
                """, rows);
        storeOwn(rows);
    }

    /** Shows the folder of a document that has no content yet, so that {@code lastro ingest} can tell whose it is. */
    void noteFolders(Collection<Transition> announced) {
        List<Values> rows = new ArrayList<>();
        for (Transition transition : announced) {
            Content content = transition.cause() == null
                    ? null
                    : transition.cause().write().content();
            if (content != null
                    && transition.after().fingerprint() == null
                    && FOLDER_MARK
                            .matcher(content.metadata().tree().path("_folder").stringValue(""))
                            .matches()) {
                rows.add(Values.of("key", transition.after().rowKey())
                        .and("folder", content.metadata().tree().path("_folder").stringValue()));
            }
        }
        database.batch("""
                update documents set metadata = jsonb_build_object('_folder', :folder::text)
                where key = :key and pending_version is not null
                """, rows);
    }

    /** Leaves nothing of the documents' content, the vectors of unfinished upserts included. */
    void erase(CollectionView collection, List<Long> rowKeys) {
        database.batch(
                """
                with erased as (
                         update documents
                         set content_sha256 = null, title = null, url = null, metadata = '{}', language = null,
                             source = null, redactions = '{}', warnings = null
                         where key = :key returning tenant, id),
                     unstaged as (
                         delete from staged_vectors s using erased
                         where (s.collection, s.tenant, s.document_id) = (:collection, erased.tenant, erased.id))
                delete from document_texts where document_key = :key
                """,
                rowKeys.stream()
                        .map(key -> Values.of("key", key).and("collection", collection.name()))
                        .toList());
    }

    /** Reads what a document itself brought, from a row with the columns of those names. */
    static Content content(ResultSet row, @Nullable List<String> groups) throws SQLException {
        return new Content(
                row.getString("text"),
                row.getString("title"),
                row.getString("url"),
                Metadata.parse(row.getString("metadata")),
                groups,
                row.getString("language"),
                row.getString("source"));
    }

    private void storeOwn(List<Values> rows) {
        database.batch("""
                insert into document_texts as t (document_key, title, file_title, url, metadata, text)
                values (:key, :own_title, :file_title, :own_url, :own_metadata::jsonb, :text)
                on conflict (document_key) do update
                set title = excluded.title, file_title = excluded.file_title, url = excluded.url,
                    metadata = excluded.metadata, text = excluded.text
                where t is distinct from excluded
                """, rows);
    }
}
