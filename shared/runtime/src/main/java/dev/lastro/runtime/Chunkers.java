package dev.lastro.runtime;

import dev.lastro.index.collection.Generation;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.text.chunking.Chunker;

/** Joins a generation to its model, so that the worker and the quality gate cut a text in the same places. */
public final class Chunkers {

    private Chunkers() {}

    public static Chunker of(EmbeddingModel model, Generation generation) {
        return new Chunker(
                model::countTokens, model.passageLimit(generation.spec().maxTokens()));
    }
}
