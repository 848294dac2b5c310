package dev.lastro.index.collection;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A full set of a collection's passages, made with one model and one chunker.
 *
 * @param signature null until a worker first reaches the model; the generation holds no passage before that
 */
public record Generation(
        int id,
        GenerationSpec recipe,
        State state,
        @Nullable ModelSignature signature,
        Instant createdAt) {

    public enum State {
        BUILDING,
        READY,
        ACTIVE,
        PREVIOUS;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String model() {
        return recipe.model();
    }
}
