package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.index.filter.Filter;
import dev.lastro.protocol.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Reads a tenant's documents a page at a time, in order of id, within the groups that a key is confined to. */
@Component
public class DocumentSelection {

    private static final int PAGE_DOCUMENTS = 200;
    private static final int PAGE_BYTES = 1 << 20;

    /** The groups are null for a key that may see the whole tenant. */
    public record Owner(
            CollectionView collection,
            String tenant,
            @Nullable List<String> groups) {

        private Values after(String id) {
            return Values.of("collection", collection.id())
                    .and("generation", collection.active().id())
                    .and("tenant", tenant)
                    .and("groups", groups)
                    .and("after", id)
                    .and("documents", PAGE_DOCUMENTS);
        }
    }

    private static final String OWNED = """
             where d.collection_id = :collection and d.tenant = :tenant and d.id > :after and not is_erasing(:tenant)
               and (:groups::text[] is null or d.groups is null or d.groups && :groups::text[])
               and (d.restrictions is null or :groups::text[] is null or admits(d.restrictions, :groups::text[]))
            """;

    private final Database database;

    DocumentSelection(Database database) {
        this.database = database;
    }

    /** Those that have text or await it. One that is not indexed yet has no metadata, so only a prefix alone selects it. */
    public List<String> ids(Owner owner, String prefix, Filter filter, String after) {
        Values values = owner.after(after).and("prefix", prefix).and("unfiltered", filter.equals(Filter.none()));
        return database.sql("select d.id from documents d" + OWNED
                        + """
                and d.id >= :prefix and starts_with(d.id, :prefix)
                and (d.fingerprint is not null or :unfiltered and d.pending_version is not null) and %s
                order by d.id limit :documents
                """.formatted(filter.toSql("d.id", "d.metadata", values)))
                .paramSource(values)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** A document, or only its id if a write that is on its way hides it from everyone. */
    public record Exported(String id, @Nullable ObjectNode line) {}

    /** Each as a line of a batch, with the catalog's fields filled in. Only a page's first text may pass its bound in bytes. */
    public List<Exported> export(Owner owner, String after) {
        return database.sql("""
                select d.id, d.version, d.version_kind, d.title, d.url, d.metadata, d.groups, d.restrictions, d.language, d.source, t.text,
                """ + PendingRedaction.COLUMN + """
                from (select key, sum(bytes) over (order by id) - bytes as before
                      from (select d.key, d.id, octet_length(t.text) + octet_length(d.metadata::text) as bytes
                            from documents d join document_texts t on t.document_key = d.key
                """ + OWNED + """
                            order by d.id limit :documents) as next) as sized
                     join documents d using (key) join document_texts t on t.document_key = d.key
                where before < :bytes
                order by d.id
                """)
                .paramSource(owner.after(after).and("bytes", PAGE_BYTES))
                .query((row, number) -> new Exported(row.getString("id"), lineOf(row, owner)))
                .list();
    }

    private static @Nullable ObjectNode lineOf(ResultSet row, Owner owner) throws SQLException {
        List<String> groups = groupsOf(row, owner);
        if (groups != null && groups.isEmpty()) {
            return null;
        }
        JsonMapper json = JsonMapper.shared();
        PendingRedaction redaction = PendingRedaction.of(row);
        ObjectNode line = json.createObjectNode()
                .put("id", row.getString("id"))
                .put(
                        "version",
                        row.getString("version_kind").equals(Version.Kind.NUMBERED.name())
                                ? row.getLong("version")
                                : null)
                .put("title", redaction.optionalText(row.getString("title")))
                .put("url", row.getString("url"))
                .put("language", row.getString("language"))
                .put("source", row.getString("source"))
                .set("groups", json.valueToTree(groups));
        line.removeIf(JsonNode::isNull);
        return line.putRawValue("metadata", new RawValue(redaction.metadata(row.getString("metadata"))))
                .put("text", redaction.text(row.getString("text")));
    }

    /** Those that may find it now, which a write on its way may have narrowed. A key does not learn of groups that it lacks. */
    private static @Nullable List<String> groupsOf(ResultSet row, Owner owner) throws SQLException {
        List<List<String>> required = new ArrayList<>();
        Optional.ofNullable(Rows.strings(row, "groups")).ifPresent(required::add);
        String restrictions = row.getString("restrictions");
        if (restrictions != null) {
            required.addAll(JsonMapper.shared().readValue(restrictions, new TypeReference<List<List<String>>>() {}));
        }
        if (required.isEmpty()) {
            return null;
        }
        Optional.ofNullable(owner.groups()).ifPresent(required::add);
        return required.getFirst().stream()
                .filter(group -> required.stream().allMatch(list -> list.contains(group)))
                .toList();
    }
}
