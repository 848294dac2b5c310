package dev.lastro.models;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a {@link ModelSpec} of settings that {@link SettingsCheck} has passed, filling in the defaults. */
record SettingsParser(ModelSettings settings) {

    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final int DEFAULT_CONCURRENCY = 16;

    /** A chat model takes seconds over a reply, so the same rate of requests keeps more of them in flight. */
    private static final int DEFAULT_CHAT_CONCURRENCY = 64;

    /** Far below OpenAI's limits, so that a model on a modest server can answer a full request within the timeout. */
    private static final int DEFAULT_BATCH_INPUTS = 64;

    private static final int DEFAULT_BATCH_TOKENS = 16_000;

    /** BERT's length, and the batch size with which llama.cpp usually runs. */
    private static final int DEFAULT_RERANK_WINDOW = 512;

    ModelSpec spec() {
        ModelSpec.Prices prices = new ModelSpec.Prices(settings.inputPrice(), settings.outputPrice());
        return switch (requireNonNull(settings.type())) {
            case ONNX -> new ModelSpec.OnnxEmbedder(source(), settings.pooling(), inputs(), prices);
            case ONNX_RERANK -> new ModelSpec.OnnxReranker(source(), settings.window(), prices);
            case ONNX_ENTAILMENT -> new ModelSpec.OnnxEntailer(source(), settings.window(), prices);
            case OPENAI_EMBEDDING ->
                new ModelSpec.RemoteEmbedder(
                        provider(DEFAULT_CONCURRENCY),
                        settings.dimensions(),
                        tokenizer(),
                        inputs(),
                        requireNonNullElse(settings.maxBatchInputs(), DEFAULT_BATCH_INPUTS),
                        batchTokens(),
                        new ModelSpec.RateLimit(settings.requestsPerMinute(), settings.tokensPerMinute()),
                        prices);
            case OPENAI_CHAT ->
                new ModelSpec.Chat(
                        provider(DEFAULT_CHAT_CONCURRENCY),
                        tokenizer(),
                        tokenLimitField(),
                        settings.temperature(),
                        settings.reasoningEffort(),
                        requireNonNullElse(settings.stream(), true),
                        prices);
            case RERANK ->
                new ModelSpec.RemoteReranker(
                        provider(DEFAULT_CONCURRENCY),
                        tokenizer(),
                        requireNonNullElse(settings.window(), DEFAULT_RERANK_WINDOW),
                        prices);
        };
    }

    private ModelSpec.Source source() {
        return settings.hub() == null
                ? new ModelSpec.Source.Folder(Path.of(requireNonNull(settings.path())))
                : new ModelSpec.Source.Hub(
                        settings.hub(),
                        requireNonNullElse(settings.revision(), "main"),
                        settings.file(),
                        List.of(),
                        /* int8= */ false);
    }

    private ModelSpec.Provider provider(int defaultConcurrency) {
        return new ModelSpec.Provider(
                requireNonNull(settings.url()),
                requireNonNull(settings.model()),
                requireNonNullElse(settings.apiKey(), "").strip(),
                requireNonNullElse(settings.timeout(), DEFAULT_TIMEOUT),
                requireNonNullElse(settings.maxConcurrency(), defaultConcurrency));
    }

    private ModelSpec.Inputs inputs() {
        return new ModelSpec.Inputs(
                settings.window(),
                requireNonNullElse(settings.queryPrefix(), ""),
                requireNonNullElse(settings.passagePrefix(), ""),
                settings.languages());
    }

    private @Nullable Path tokenizer() {
        return settings.tokenizer() == null ? null : Path.of(settings.tokenizer());
    }

    /** Never more than a minute's allowance, which no request could get past. */
    private int batchTokens() {
        int allowance = requireNonNullElse(settings.tokensPerMinute(), Integer.MAX_VALUE);
        return Math.min(requireNonNullElse(settings.maxBatchTokens(), DEFAULT_BATCH_TOKENS), allowance);
    }

    private ModelSettings.TokenLimitField tokenLimitField() {
        boolean openAi = "api.openai.com"
                .equalsIgnoreCase(URI.create(requireNonNull(settings.url())).getHost());
        return requireNonNullElse(
                settings.tokenLimitField(),
                openAi
                        ? ModelSettings.TokenLimitField.MAX_COMPLETION_TOKENS
                        : ModelSettings.TokenLimitField.MAX_TOKENS);
    }
}
