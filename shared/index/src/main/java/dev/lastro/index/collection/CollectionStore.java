package dev.lastro.index.collection;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.database.ConflictException;
import dev.lastro.index.database.Database;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** Reads, creates and configures collections. */
@Component
public class CollectionStore {

    public static final String DEFAULT_COLLECTION = "default";

    private final Database database;
    private final CollectionRows collections;
    private final GenerationRows generations;
    private final CollectionLock collectionLock;
    private final Partitions partitions;
    private final ReindexQueue reindexQueue;

    CollectionStore(
            Database database,
            CollectionRows collections,
            GenerationRows generations,
            CollectionLock collectionLock,
            Partitions partitions,
            ReindexQueue reindexQueue) {
        this.database = database;
        this.collections = collections;
        this.generations = generations;
        this.collectionLock = collectionLock;
        this.partitions = partitions;
        this.reindexQueue = reindexQueue;
    }

    public Optional<CollectionView> find(String name) {
        return collections.findByName(name).map(CollectionRow::view);
    }

    /** Whether {@link #find} would give the same view again, at a fraction of its cost. */
    public boolean isCurrent(CollectionView collection) {
        return database.sql("select exists (select from collections where id = ? and name = ? and revision = ?)")
                .params(collection.id(), collection.name(), collection.revision())
                .query(Boolean.class)
                .single();
    }

    public List<CollectionView> all() {
        return collections.findAllByOrderByName().stream()
                .map(CollectionRow::view)
                .toList();
    }

    /** Creates the collection with an empty generation, unless it exists. */
    public CollectionView ensure(String name, CollectionSettings settings, GenerationSpec spec) {
        return find(name)
                .orElseGet(() -> database.transaction(() -> {
                    collectionLock.take(name);
                    return find(name).orElseGet(() -> create(name, settings, spec));
                }));
    }

    /** Edits the settings as they stand under the lock, so that two edits both count. Documents follow by reindexing. */
    public CollectionView configure(String name, UnaryOperator<CollectionSettings> edit) {
        return change(name, row -> {
            CollectionSettings settings = edit.apply(row.view().settings());
            if (!row.view().settings().equals(settings)) {
                row.configure(settings);
                queueEveryDocument(row);
            }
        });
    }

    public CollectionView cacheSearches(String name, int seconds) {
        return change(name, row -> row.cacheSearches(seconds));
    }

    /** Gives a collection that holds no document another model, without the ceremony of a rebuild. */
    public CollectionView startOver(String name, GenerationSpec spec) {
        return change(name, row -> {
            CollectionView before = row.view();
            if (holdsDocuments(before)) {
                throw new ConflictException(
                        ErrorCode.REBUILD_REQUIRED,
                        "Collection " + name + " holds documents indexed with "
                                + before.active().model() + "; build a new generation with `lastro rebuild --model "
                                + spec.model() + "`");
            }
            row.activate(addGeneration(row, spec, true));
            before.generations().forEach(generation -> row.drop(generation.id()));
        });
    }

    /** Hides the collection and frees its name. The default one starts afresh, with the settings and the model that it had. */
    void delete(String name) {
        CollectionRow row = locked(name);
        CollectionView before = row.view();
        row.delete();
        collections.flush();
        if (name.equals(DEFAULT_COLLECTION)) {
            create(name, before.settings(), before.active().spec());
        }
    }

    /** Records which model the generation is made with, unless another worker has. */
    public CollectionView bind(String name, int generationId, ModelSignature signature) {
        return change(name, row -> {
            if (row.view().generation(generationId).isEmpty()) {
                return;
            }
            GenerationRow generation = row.generation(generationId);
            if (!generation.bound()) {
                generation.bind(signature);
            }
        });
    }

    /**
     * What an edit did to a catalog.
     *
     * @param affectsAll whether any document may be affected, as by a source; otherwise the edit itself queues those that are
     */
    public record CatalogChange(int rows, boolean affectsAll) {}

    /** Runs an edit with no commit in flight, and returns how many rows it changed. */
    public int changeCatalog(String name, Function<CollectionView, CatalogChange> edit) {
        return database.transaction(() -> {
            CollectionRow row = locked(name);
            CatalogChange change = edit.apply(row.view());
            if (change.rows() > 0) {
                row.raiseCatalogRevision();
            }
            if (change.affectsAll()) {
                queueEveryDocument(row);
            }
            return change.rows();
        });
    }

    /** Changes the settings or the generations, with no commit in flight, and raises the collection's revision. */
    CollectionView change(String name, Consumer<CollectionRow> change) {
        return database.transaction(() -> {
            CollectionRow row = locked(name);
            change.accept(row);
            row.raiseRevision();
            return row.view();
        });
    }

    int addGeneration(CollectionRow row, GenerationSpec spec, boolean built) {
        GenerationRow generation = generations.saveAndFlush(new GenerationRow(row, spec, built));
        row.add(generation);
        partitions.create(generation.id());
        return generation.id();
    }

    private CollectionRow locked(String name) {
        collectionLock.take(name);
        return collections.findByName(name).orElseThrow(() -> new OutdatedException("Collection " + name));
    }

    private void queueEveryDocument(CollectionRow row) {
        row.view().generations().forEach(generation -> reindexQueue.recordAll(generation.id()));
    }

    private CollectionView create(String name, CollectionSettings settings, GenerationSpec spec) {
        CollectionRow row = collections.saveAndFlush(new CollectionRow(name, settings));
        row.activate(addGeneration(row, spec, true));
        return row.view();
    }

    private boolean holdsDocuments(CollectionView collection) {
        return database.sql("select exists (select from documents where collection_id = ? and fingerprint is not null)")
                .param(collection.id())
                .query(Boolean.class)
                .single();
    }
}
