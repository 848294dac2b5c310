package dev.lastro.models;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code lastro.models.NAME}, as written. Nothing but {@link #parse} reads them.
 *
 * @param path the folder of an ONNX model
 * @param hub a repository, in place of {@code path}; {@code revision} and {@code file} choose within it
 * @param url a provider's base address, which usually ends in {@code /v1}
 * @param model the provider's name for the model
 * @param dimensions asked of the provider and required of its replies; vLLM refuses it for most models
 * @param window the model's whole input length in tokens; set too high, it lets Ollama cut passages silently
 * @param inputPrice per million tokens, like {@code outputPrice}
 * @param languages the names of the languages that the model understands
 * @param tokenizer the path of a remote model's {@code tokenizer.json}
 * @param reasoningEffort sent as it is, such as {@code none} or {@code low}
 * @param stream false for a provider that refuses to stream
 */
public record ModelSettings(
        @Nullable Type type,
        @Nullable String path,
        @Nullable String hub,
        @Nullable String revision,
        @Nullable String file,
        @Nullable String url,
        @Nullable String model,
        @Nullable String apiKey,
        @Nullable Duration timeout,
        @Nullable Integer dimensions,
        @Nullable Integer window,
        @Nullable Integer maxConcurrency,
        @Nullable Integer maxBatchInputs,
        @Nullable Integer maxBatchTokens,
        @Nullable Integer requestsPerMinute,
        @Nullable Integer tokensPerMinute,
        @Nullable BigDecimal inputPrice,
        @Nullable BigDecimal outputPrice,
        @Nullable Pooling pooling,
        @Nullable String queryPrefix,
        @Nullable String passagePrefix,
        @Nullable List<String> languages,
        @Nullable String tokenizer,
        @Nullable TokenLimitField tokenLimitField,
        @Nullable Double temperature,
        @Nullable String reasoningEffort,
        @Nullable Boolean stream) {

    /** Where a model runs and what it does. */
    public enum Type {
        ONNX,
        ONNX_RERANK,
        ONNX_ENTAILMENT,
        OPENAI_EMBEDDING,
        OPENAI_CHAT,
        RERANK
    }

    /** How an ONNX model's vectors for each token become one: their mean, the first, or the last. */
    public enum Pooling {
        MEAN,
        CLS,
        LAST
    }

    /** The field that bounds a reply. Ollama reads only the first, and OpenAI's reasoning models only the second. */
    public enum TokenLimitField {
        MAX_TOKENS,
        MAX_COMPLETION_TOKENS
    }

    /** Throws an {@link IllegalArgumentException} that names a bad setting, or two that contradict each other. */
    public ModelSpec parse(String name) {
        new SettingsCheck(name, this).run();
        return new SettingsParser(this).spec();
    }

    /** Leaves out the key, and the url, into which a key is sometimes pasted. */
    @Override
    public String toString() {
        return "ModelSettings[type=" + type + ", model=" + model + ", path=" + path + "]";
    }
}
