package dev.lastro.server.api.collections;

import dev.lastro.models.registry.Models;
import dev.lastro.server.api.http.Problem;
import org.springframework.http.HttpStatus;

/** Checks the name of a model that a request gives. */
public final class ModelNames {

    private ModelNames() {}

    /** The name, if it is that of an embedding model. */
    public static String embedding(Models models, String name) {
        if (!models.embeddingNames().contains(name)) {
            throw new Problem(
                    HttpStatus.BAD_REQUEST,
                    "unknown_model",
                    "There is no embedding model " + name + "; there are "
                            + String.join(", ", models.embeddingNames()));
        }
        return name;
    }
}
