package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.indexing.PassageMaker;
import dev.lastro.consumer.indexing.Preparation;
import dev.lastro.consumer.indexing.Source;
import dev.lastro.consumer.indexing.TextMemory;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.document.ReindexStore;
import dev.lastro.index.document.StoredContent;
import dev.lastro.models.Urgency;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Makes a generation's passages from documents' stored text, under today's settings and catalog, and commits them. */
@Component
class Reindexer {

    private record Prepared(ReindexStore.StoredDocument document, StoredContent content) {}

    private final DatabaseGate database;
    private final Preparation preparation;
    private final PassageMaker maker;
    private final ReindexStore reindexStore;
    private final TextMemory memory;

    Reindexer(
            DatabaseGate database,
            Preparation preparation,
            PassageMaker maker,
            ReindexStore reindexStore,
            TextMemory memory) {
        this.database = database;
        this.preparation = preparation;
        this.maker = maker;
        this.reindexStore = reindexStore;
        this.memory = memory;
    }

    void reindex(CollectionView collection, Generation generation, List<ReindexStore.StoredDocument> documents) {
        try (TextMemory.Hold room = memory.hold(Urgency.BACKGROUND)) {
            room.forText(documents.stream()
                    .mapToLong(document -> document.own().text().length())
                    .sum());
            List<Prepared> prepared = prepare(collection, documents);
            List<Source> sources = prepared.stream()
                    .map(one -> Source.of(
                            collection, one.document().key(), one.content().shown()))
                    .toList();
            commit(collection, generation, prepared, maker.make(collection, generation, sources, Urgency.BACKGROUND));
        }
    }

    private List<Prepared> prepare(CollectionView collection, List<ReindexStore.StoredDocument> documents) {
        List<Preparation.Input> inputs = documents.stream()
                .map(stored ->
                        new Preparation.Input(stored.key(), stored.own(), stored.fileTitle(), stored.redactions()))
                .toList();
        List<StoredContent> contents = preparation.prepare(collection, inputs);
        return IntStream.range(0, documents.size())
                .mapToObj(i -> new Prepared(documents.get(i), contents.get(i)))
                .toList();
    }

    private void commit(
            CollectionView collection, Generation generation, List<Prepared> prepared, List<PassageMaker.Made> made) {
        List<ReindexStore.Reindexed> reindexed = new ArrayList<>();
        for (int i = 0; i < prepared.size(); i++) {
            Prepared one = prepared.get(i);
            reindexed.add(new ReindexStore.Reindexed(
                    one.document(), one.content(), made.get(i).passages()));
        }
        database.run(() -> reindexStore.commit(collection, generation.id(), reindexed));
        for (int i = 0; i < prepared.size(); i++) {
            maker.committed(generation.id(), prepared.get(i).document().key(), made.get(i));
        }
    }
}
