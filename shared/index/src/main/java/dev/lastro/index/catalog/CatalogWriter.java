package dev.lastro.index.catalog;

import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Changes a catalog under its collection's lock, and has the change reach the documents that are already indexed. */
@Component
public class CatalogWriter {

    /** Additions, replacements and removals that take effect together. */
    public record Edit(
            List<CatalogSource> sources,
            List<String> removedSources,
            List<CatalogEntry> entries,
            List<CatalogEntry.Key> removedEntries) {}

    private final Database database;
    private final CollectionStore collections;
    private final CatalogReader reader;

    CatalogWriter(Database database, CollectionStore collections, CatalogReader reader) {
        this.database = database;
        this.collections = collections;
        this.reader = reader;
    }

    /** Returns how many sources and entries are different now. Loading what is already there changes nothing. */
    public int apply(String collection, Edit edit) {
        return collections.changeCatalog(collection, view -> write(view, edit));
    }

    public int clear(String collection) {
        return collections.changeCatalog(collection, view -> write(view, removalOfAll(view.id())));
    }

    /** Redacts the catalog as the collection's settings now ask. */
    public void redact(CollectionView view) {
        Redaction redaction = view.settings().redaction();
        List<CatalogEntry> affected = reader.entries(view.id()).stream()
                .filter(entry -> !entry.redacted(redaction).equals(entry))
                .toList();
        collections.changeCatalog(
                view.name(),
                current -> write(current, new Edit(reader.sources(view.id()), List.of(), affected, List.of())));
    }

    private Edit removalOfAll(int collectionId) {
        List<String> sources =
                reader.sources(collectionId).stream().map(CatalogSource::name).toList();
        List<CatalogEntry.Key> entries =
                reader.entries(collectionId).stream().map(CatalogEntry::key).toList();
        return new Edit(List.of(), sources, List.of(), entries);
    }

    private CollectionStore.CatalogChange write(CollectionView collection, Edit edit) {
        Redaction redaction = collection.settings().redaction();
        int sources = writeSources(
                collection.id(),
                edit.sources().stream()
                        .map(source -> source.redacted(redaction))
                        .toList(),
                edit.removedSources());
        List<CatalogEntry.Key> entries = new ArrayList<>(removeEntries(collection.id(), edit.removedEntries()));
        entries.addAll(writeEntries(
                collection.id(),
                edit.entries().stream().map(entry -> entry.redacted(redaction)).toList()));
        queueDocuments(collection, entries);
        return new CollectionStore.CatalogChange(sources + entries.size(), sources > 0);
    }

    private int writeSources(int collectionId, List<CatalogSource> sources, List<String> removed) {
        int gone = database.sql(
                        "delete from catalog_sources where collection_id = :collection and name = any(:names::text[])")
                .paramSource(Values.of("collection", collectionId).and("names", removed))
                .update();
        int[] written = database.batch(
                """
                insert into catalog_sources as s values (:collection, :name, :url, :language, :metadata::jsonb)
                on conflict (collection_id, name) do update
                set url_template = excluded.url_template, language = excluded.language, metadata = excluded.metadata
                where s is distinct from excluded
                """,
                sources.stream()
                        .map(source -> Values.of("collection", collectionId)
                                .and("name", source.name())
                                .and("url", source.urlTemplate())
                                .and("language", source.language())
                                .and("metadata", source.metadata().json()))
                        .toList());
        return gone + Arrays.stream(written).sum();
    }

    private List<CatalogEntry.Key> writeEntries(int collectionId, List<CatalogEntry> entries) {
        int[] written = database.batch(
                """
                insert into catalog_entries as e values (:collection, :id, :tenant, :source, :title, :metadata::jsonb)
                on conflict (collection_id, document_id, tenant) do update
                set source = excluded.source, title = excluded.title, metadata = excluded.metadata
                where e is distinct from excluded
                """,
                entries.stream()
                        .map(entry -> Values.of("collection", collectionId)
                                .and("id", entry.key().id())
                                .and("tenant", entry.key().tenant())
                                .and("source", entry.source())
                                .and("title", entry.title())
                                .and("metadata", entry.metadata().json()))
                        .toList());
        return IntStream.range(0, written.length)
                .filter(i -> written[i] > 0)
                .mapToObj(i -> entries.get(i).key())
                .toList();
    }

    private List<CatalogEntry.Key> removeEntries(int collectionId, List<CatalogEntry.Key> keys) {
        return database.sql("""
                delete from catalog_entries e using unnest(:tenants::text[], :ids::text[]) as gone (tenant, id)
                where e.collection_id = :collection and e.document_id = gone.id and e.tenant = gone.tenant
                returning e.tenant, e.document_id
                """)
                .paramSource(CatalogReader.values(collectionId, keys))
                .query((row, number) -> new CatalogEntry.Key(row.getString(1), row.getString(2)))
                .list();
    }

    private void queueDocuments(CollectionView collection, List<CatalogEntry.Key> keys) {
        if (keys.isEmpty()) {
            return;
        }
        database.sql("""
                insert into debts (generation_id, document_key)
                select distinct g.id, d.key
                from unnest(:tenants::text[], :ids::text[]) as changed (tenant, id)
                join documents d on d.collection_id = :collection and d.id = changed.id and changed.tenant in (d.tenant, '*')
                join generations g on g.collection_id = :collection and not g.dropping
                where d.fingerprint is not null
                on conflict (document_key, generation_id) do update set due_at = now()
                """)
                .paramSource(CatalogReader.values(collection.id(), keys))
                .update();
    }
}
