package dev.lastro.consumer.background;

import dev.lastro.client.model.GenerationState;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.indexing.PassageMaker;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.Generations;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.ReindexQueue;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Finishes the generations whose bulk load is done, and removes dropped generations. Each can take minutes. */
@Component
class GenerationUpkeep {

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final DatabaseGate database;
    private final CollectionStore collections;
    private final Generations generations;
    private final ReindexQueue reindexQueue;
    private final PassageMaker maker;

    GenerationUpkeep(
            DatabaseGate database,
            CollectionStore collections,
            Generations generations,
            ReindexQueue reindexQueue,
            PassageMaker maker) {
        this.database = database;
        this.collections = collections;
        this.generations = generations;
        this.reindexQueue = reindexQueue;
        this.maker = maker;
    }

    Duration finishLoaded() {
        for (CollectionView collection : database.call(collections::all)) {
            collection
                    .inState(GenerationState.BUILDING)
                    .filter(generation -> !database.call(() -> reindexQueue.isLoading(generation.id())))
                    .ifPresent(generation -> finish(collection, generation));
        }
        return INTERVAL;
    }

    Duration removeDropped() {
        database.run(generations::removeDropped);
        return INTERVAL;
    }

    private void finish(CollectionView collection, Generation generation) {
        try {
            ModelSignature model = maker.signatureOf(collection, generation);
            database.run(() -> generations.finish(collection.name(), generation.id(), model));
        } catch (OutdatedException | FailureException e) {
            // Its model is down or was only now reached. The next pass tries again; other collections go on.
        }
    }
}
