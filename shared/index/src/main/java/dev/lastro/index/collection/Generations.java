package dev.lastro.index.collection;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.GenerationState;
import dev.lastro.index.database.ConflictException;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import java.util.List;
import org.springframework.stereotype.Component;

/** A generation's life: started, built, switched to and from, and dropped. */
@Component
public class Generations {

    /** Enough to know the average passage; the rest are only counted. */
    private static final int SAMPLE = 10_000;

    public record Size(long passages, long tokens) {}

    public record Unindexed(int id, String collection, int dimensions, long passages, boolean buildsInMemory) {}

    private final Database database;
    private final CollectionStore collections;
    private final ReindexQueue reindexQueue;
    private final Partitions partitions;

    Generations(Database database, CollectionStore collections, ReindexQueue reindexQueue, Partitions partitions) {
        this.database = database;
        this.collections = collections;
        this.reindexQueue = reindexQueue;
        this.partitions = partitions;
    }

    /** Adds a generation for which every stored document is queued. From here on, writes keep it current. */
    public Generation start(String collection, GenerationSpec spec) {
        CollectionView after = collections.change(collection, row -> {
            row.view().inState(GenerationState.BUILDING).ifPresent(building -> {
                throw new ConflictException(
                        ErrorCode.REBUILD_IN_PROGRESS,
                        "Generation " + building.id() + " is being built; wait for it, or cancel it");
            });
            reindexQueue.recordAll(collections.addGeneration(row, spec, false));
        });
        return after.inState(GenerationState.BUILDING).orElseThrow();
    }

    /** Builds the HNSW index of a loaded generation and makes it ready, unless another worker is doing so. */
    public void finish(String collection, int generationId, ModelSignature model) {
        if (partitions.indexLoaded(generationId, model.dimensions())) {
            collections.change(collection, row -> {
                if (row.view().generation(generationId).isPresent()) {
                    row.generation(generationId).markBuilt();
                }
            });
        }
    }

    /** Moves the alias if, with no write in flight, nothing is queued for the generation. Returns whether it is active now. */
    public boolean activate(String collection, int generationId) {
        // Taking the lock holds up writes, so it is not taken in vain.
        if (reindexQueue.any(generationId)) {
            return false;
        }
        CollectionView after = collections.change(collection, row -> {
            boolean whole = row.generation(generationId).built() && !reindexQueue.any(generationId);
            if (whole && row.view().active().id() != generationId) {
                // Only reindexing the active generation rewrites documents, so its queue moves with the alias.
                reindexQueue.copy(row.view().active().id(), generationId);
                row.activate(generationId);
            }
        });
        return after.active().id() == generationId;
    }

    /** Stops keeping a generation current, which also cancels its build. A worker removes its passages afterwards. */
    public void drop(String collection, int generationId) {
        collections.change(collection, row -> {
            if (row.view().active().id() == generationId) {
                throw new ConflictException(
                        ErrorCode.GENERATION_ACTIVE,
                        "Generation " + generationId + " is being searched; switch to another first");
            }
            row.drop(generationId);
        });
    }

    /** The finished generations that are large enough to need an HNSW index, and have none yet or have lost it. */
    public List<Unindexed> unindexed() {
        return database.sql("""
                        select g.id, c.name as collection, cardinality(probe) as dimensions, size.passages, %s as builds_in_memory
                        from generations g join collections c on c.id = g.collection_id,
                             lateral (select sum(passages) as passages from current_corpus_sizes where generation_id = g.id) as size
                        where built and not dropping and cardinality(probe) <= ? and size.passages > ?
                          and not exists (select from pg_index
                                          where indexrelid = to_regclass('passages_' || g.id || '_hnsw') and indisvalid)
                        """.formatted(Partitions.buildsInMemory("size.passages", "cardinality(probe)")))
                .params(Partitions.MAX_INDEXED_DIMENSIONS, Partitions.EXACT_UP_TO)
                .query(Rows.as(Unindexed.class))
                .list();
    }

    /** Searches and writes go on meanwhile. It does nothing if another worker is at it. */
    public void buildIndex(Unindexed generation) {
        partitions.indexLoaded(generation.id(), generation.dimensions());
    }

    /** Removes what is left of the dropped generations. */
    public void removeDropped() {
        for (int generationId : database.sql("select id from generations where dropping")
                .query((row, number) -> row.getInt(1))
                .list()) {
            if (partitions.remove(generationId)) {
                database.sql("""
                        with no_debts as (delete from debts where generation_id = :generation)
                        delete from generations where id = :generation
                        """).param("generation", generationId).update();
            }
        }
    }

    public Size size(Generation generation) {
        return database.sql("""
                select passages, round(passages * tokens) as tokens
                from (select count(*) as passages from passages where generation_id = :generation) as whole,
                     (select coalesce(avg(tokens), 0) as tokens
                      from (select tokens from passages where generation_id = :generation limit :sample) as sample) as average
                """)
                .param("generation", generation.id())
                .param("sample", SAMPLE)
                .query(Size.class)
                .single();
    }
}
