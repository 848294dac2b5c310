package dev.lastro.models.openai;

import java.util.List;

/** A text as it is sent, prefix included. */
record EmbeddingInput(String text, int tokens) {
    static Size sizeOf(List<EmbeddingInput> inputs) {
        return new Size(
                inputs.size(), inputs.stream().mapToInt(EmbeddingInput::tokens).sum());
    }
}
