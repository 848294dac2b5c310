package dev.lastro.index.document;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.DocumentKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Reads and locks documents' rows. */
@Component
public class DocumentStates {

    /** Whoever locks several documents does so in this order, so that two batches cannot deadlock. */
    static final Comparator<DocumentKey> LOCK_ORDER =
            Comparator.comparing(DocumentKey::tenant).thenComparing(DocumentKey::id);

    private final Database database;

    DocumentStates(Database database) {
        this.database = database;
    }

    /** Documents that the index has never heard of are absent from the result. */
    public Map<DocumentKey, StoredState> read(CollectionView collection, Collection<DocumentKey> keys) {
        // The limit keeps each look-up on the unique index, whatever the statistics of a fast-growing table say.
        return database
                .sql("""
                select d.*, size.*
                from unnest(:tenants::text[], :ids::text[]) as wanted (tenant, id),
                     lateral (select key, tenant, id, version, version_kind, fingerprint, settings_revision, groups,
                                     sent_at, ended_at, pending_writes, first_numbered_at, first_clocked_at, last_clocked_at,
                                     extractor, warnings
                              from documents
                              where collection_id = :collection and tenant = wanted.tenant and id = wanted.id
                              limit 1) as d,
                     lateral (select count(*) as passages, coalesce(sum(tokens), 0) as tokens from passages p
                              where d.fingerprint is not null
                                and p.generation_id = :generation and p.document_key = d.key) as size
                """)
                .paramSource(values(collection, keys)
                        .and("generation", collection.active().id()))
                .query((row, number) -> Map.entry(
                        new DocumentKey(collection.name(), row.getString("tenant"), row.getString("id")), state(row)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Locks the documents until the transaction ends, making rows for new ones so that there is something to lock. */
    public Map<DocumentKey, StoredState> lock(CollectionView collection, Collection<DocumentKey> keys) {
        // `do update … where false` locks an existing row without writing a new version of it.
        database.sql("""
                insert into documents (collection_id, tenant, id)
                select :collection, tenant, id from unnest(:tenants::text[], :ids::text[]) as wanted (tenant, id)
                on conflict (collection_id, tenant, id) do update set updated_at = now() where false
                """).paramSource(values(collection, keys)).update();
        return read(collection, keys);
    }

    /** The same, for work on stored documents, which must not bring back the row of one that was erased meanwhile. */
    Map<DocumentKey, StoredState> lockExisting(CollectionView collection, Collection<DocumentKey> keys) {
        database.sql("""
                select d.key from unnest(:tenants::text[], :ids::text[]) as wanted (tenant, id),
                    lateral (select key from documents
                             where collection_id = :collection and tenant = wanted.tenant and id = wanted.id for update) as d
                """).paramSource(values(collection, keys)).query().listOfRows();
        return read(collection, keys);
    }

    public StoredState lock(CollectionView collection, DocumentKey key) {
        return requireNonNull(lock(collection, List.of(key)).get(key));
    }

    private static Values values(CollectionView collection, Collection<DocumentKey> keys) {
        List<DocumentKey> ordered = keys.stream().distinct().sorted(LOCK_ORDER).toList();
        return Values.of("collection", collection.id())
                .and("tenants", ordered.stream().map(DocumentKey::tenant).toList())
                .and("ids", ordered.stream().map(DocumentKey::id).toList());
    }

    private static StoredState state(ResultSet row) throws SQLException {
        return new StoredState(
                row.getLong("key"),
                HistoryColumns.read(row),
                row.getInt("settings_revision"),
                Rows.strings(row, "groups"),
                row.getInt("passages"),
                row.getLong("tokens"),
                ExtractionRecord.read(row));
    }
}
