package dev.lastro.index.document;

import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.passage.Passage;
import dev.lastro.index.passage.PassageWriter;
import dev.lastro.protocol.DocumentKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Brings each generation's passages into line with the writes of a commit. */
@Component
class GenerationWriter {

    /** The draft is null for a delete. */
    record Applied(long rowKey, DocumentKey key, @Nullable PreparedDocument draft) {}

    private final PassageWriter passages;
    private final ReindexQueue reindexQueue;

    GenerationWriter(PassageWriter passages, ReindexQueue reindexQueue) {
        this.passages = passages;
        this.reindexQueue = reindexQueue;
    }

    /** Inserts a large document's new passages before it is locked. */
    void insertEarly(long rowKey, DocumentKey key, PreparedDocument draft) {
        draft.passages()
                .forEach((generationId, made) ->
                        passages.insertEarly(generationId, List.of(new PassageWriter.Replacement(rowKey, key, made))));
    }

    /**
     * A generation that the draft has nothing for queues the document for reindexing. It keeps the old ones meanwhile, for their
     * vectors: nobody can find them, since the alias never moves to a generation that is behind.
     */
    void write(Generation generation, List<Applied> applied) {
        if (applied.isEmpty()) {
            return;
        }
        List<PassageWriter.Replacement> replacements = new ArrayList<>();
        List<Long> deleted = new ArrayList<>();
        List<Long> queued = new ArrayList<>();
        List<Long> settled = new ArrayList<>();
        for (Applied write : applied) {
            PreparedDocument draft = write.draft();
            List<Passage> made = draft == null ? List.of() : draft.passages().get(generation.id());
            long rowKey = write.rowKey();
            if (made == null) {
                queued.add(rowKey);
            } else if (made.isEmpty()) {
                settled.add(rowKey);
                deleted.add(rowKey);
            } else {
                settled.add(rowKey);
                replacements.add(new PassageWriter.Replacement(rowKey, write.key(), made));
            }
        }
        passages.remove(generation.id(), deleted);
        passages.replace(generation.id(), replacements);
        reindexQueue.record(generation.id(), queued);
        reindexQueue.settle(generation.id(), settled);
    }
}
