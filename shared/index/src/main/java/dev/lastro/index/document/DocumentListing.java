package dev.lastro.index.document;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.WriteError;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Documents' states as their writers see them. */
@Component
public class DocumentListing {

    /** A pending delete admits no reader, but it does not hide the state from those who could see it. */
    private static final String SELECT = """
            select d.*, s.state, d.metadata ->> '_folder' as folder,
                   (select array_agg(g) from unnest(d.groups) as g
                    where :groups::text[] is null or g = any(:groups::text[])) as known_groups,
                   (select count(*) from passages p
                    where d.fingerprint is not null and p.generation_id = :generation and p.document_key = d.key) as passages,
                   (select l.reason from letters l
                    where s.state = 'failed' and l.collection = :name and l.tenant = d.tenant
                      and l.document_id = d.id and l.version = d.pending_version and l.code = d.pending_error
                    limit 1) as error_message,
                   case when d.settings_revision = :settings_revision then d.fingerprint end as current_fingerprint,
            """ + PendingRedaction.COLUMN + """
            from documents d,
                 lateral (select case when d.pending_version is null and d.fingerprint is null then 'deleted'
                                      when d.pending_version is null then 'indexed'
                                      when d.pending_error is null then 'queued'
                                      else 'failed' end as state) as s
            where d.collection_id = :collection and d.tenant = :tenant and not is_erasing(:tenant)
              and coalesce(d.pending_version, d.version) is not null
              and (:groups::text[] is null
                   or (d.groups is null or d.groups && :groups::text[])
                      and (d.restrictions is null or admits(jsonb_path_query_array(d.restrictions, 'strict $[*] ? (@.size() > 0)'), :groups::text[])))
            """;

    private final Database database;

    DocumentListing(Database database) {
        this.database = database;
    }

    /**
     * One document, if the reader may know of it.
     *
     * @param groups those that the reader is confined to; null if it may see the whole tenant
     */
    public Optional<DocumentStatus> find(
            CollectionView collection, String tenant, @Nullable List<String> groups, String id) {
        return database.sql(SELECT + "and d.id = :id")
                .paramSource(values(collection, tenant, groups).and("id", id))
                .query(DocumentListing::status)
                .optional();
    }

    /** The documents whose ids start with {@code prefix} and come after {@code after}, in order of id. */
    public List<DocumentStatus> list(
            CollectionView collection,
            String tenant,
            @Nullable List<String> groups,
            @Nullable String state,
            String prefix,
            String after,
            int limit) {
        return database.sql(SELECT + """
                  and d.id > :after and d.id >= :prefix and starts_with(d.id, :prefix)
                  and (:state::text is null or s.state = :state)
                order by d.id
                limit :limit
                """)
                .paramSource(values(collection, tenant, groups)
                        .and("state", state)
                        .and("prefix", prefix)
                        .and("after", after)
                        .and("limit", limit))
                .query(DocumentListing::status)
                .list();
    }

    private static Values values(CollectionView collection, String tenant, @Nullable List<String> groups) {
        return Values.of("collection", collection.id())
                .and("name", collection.name())
                .and("settings_revision", collection.settingsRevision())
                .and("generation", collection.active().id())
                .and("tenant", tenant)
                .and("groups", groups);
    }

    private static DocumentStatus status(ResultSet row, int number) throws SQLException {
        String state = row.getString("state");
        long applied = row.getLong("version");
        boolean hasContent = row.getString("fingerprint") != null;
        WriteError error = state.equals("failed")
                ? new WriteError(
                        row.getString("pending_error"),
                        requireNonNullElse(row.getString("error_message"), "Its dead letter was discarded"))
                : null;
        ExtractionRecord extraction = ExtractionRecord.read(row);
        return new DocumentStatus(
                row.getString("id"),
                requireNonNullElse(row.getObject("pending_version", Long.class), applied),
                DocumentStatus.State.valueOf(state.toUpperCase(Locale.ROOT)),
                error,
                hasContent ? applied : null,
                row.getInt("passages"),
                row.getString("content_sha256"),
                row.getString("current_fingerprint"),
                row.getString("folder"),
                row.getString("restrictions") != null,
                PendingRedaction.of(row).optionalText(row.getString("title")),
                Rows.strings(row, "known_groups"),
                JsonMapper.shared()
                        .readValue(row.getString("redactions"), new TypeReference<Map<String, Integer>>() {}),
                extraction.warnings(),
                hasContent && extraction.isOutdated(),
                Rows.instant(row, "updated_at"));
    }
}
