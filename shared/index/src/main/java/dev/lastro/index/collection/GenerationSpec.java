package dev.lastro.index.collection;

/**
 * How a generation's passages are made.
 *
 * @param maxTokens the longest passage, with its title and heading; a model's smaller window overrides it
 */
public record GenerationSpec(String model, int maxTokens) {

    public static final String DEFAULT_MODEL = "minilm";
    public static final int DEFAULT_MAX_TOKENS = 256;

    public static GenerationSpec of(String model) {
        return new GenerationSpec(model, DEFAULT_MAX_TOKENS);
    }
}
