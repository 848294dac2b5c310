package dev.lastro.index.collection;

import dev.lastro.client.model.GenerationState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A full set of a collection's passages, made with one model and one chunker.
 *
 * @param signature null until a worker first reaches the model; the generation holds no passage before that
 */
public record Generation(
        int id,
        GenerationSpec spec,
        GenerationState state,
        @Nullable ModelSignature signature,
        Instant createdAt) {

    public String model() {
        return spec.model();
    }
}
