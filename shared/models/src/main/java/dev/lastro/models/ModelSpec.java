package dev.lastro.models;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.models.ModelSettings.Pooling;
import dev.lastro.models.ModelSettings.TokenLimitField;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's settings once they are checked: each kind has only the fields that mean something to it. */
public sealed interface ModelSpec {

    Prices prices();

    /** Turns text into vectors. */
    sealed interface Embedder extends ModelSpec {

        Inputs inputs();

        /** The most texts that one call takes. */
        int batchSize();
    }

    /** Scores passages against a query. */
    sealed interface Reranking extends ModelSpec {}

    /** Runs in this process. */
    sealed interface Local extends ModelSpec {
        Source source();
    }

    /** Is called over HTTP. */
    sealed interface Remote extends ModelSpec {

        Provider provider();
    }

    /**
     * An embedder that runs in this process.
     *
     * @param pooling null to read it from the model's files
     */
    record OnnxEmbedder(Source source, @Nullable Pooling pooling, Inputs inputs, Prices prices)
            implements Embedder, Local {
        private static final int BATCH_SIZE = 64;

        @Override
        public int batchSize() {
            return BATCH_SIZE;
        }
    }

    /**
     * An embedder behind OpenAI's API.
     *
     * @param dimensions asked of the provider and required of its replies; null to take what it gives
     * @param tokenizer its {@code tokenizer.json}; null to use OpenAI's, or an estimate
     */
    record RemoteEmbedder(
            Provider provider,
            @Nullable Integer dimensions,
            @Nullable Path tokenizer,
            Inputs inputs,
            int batchSize,
            int batchTokens,
            RateLimit rateLimit,
            Prices prices)
            implements Embedder, Remote {}

    /** A chat model behind OpenAI's API. A null temperature or effort is left to the provider. */
    record Chat(
            Provider provider,
            @Nullable Path tokenizer,
            TokenLimitField tokenLimitField,
            @Nullable Double temperature,
            @Nullable String reasoningEffort,
            boolean streams,
            Prices prices)
            implements Remote {}

    /** A cross-encoder that runs in this process. A null window is the model's own. */
    record OnnxReranker(Source source, @Nullable Integer window, Prices prices) implements Reranking, Local {}

    /** A classifier that judges claims in this process. A null window is the model's own. */
    record OnnxEntailer(Source source, @Nullable Integer window, Prices prices) implements Local {}

    /** A reranker behind {@code POST /rerank}. Each pair is cut to its window, as its tokenizer or an estimate counts. */
    record RemoteReranker(Provider provider, @Nullable Path tokenizer, int window, Prices prices)
            implements Reranking, Remote {}

    /** Where an ONNX model's files are. */
    sealed interface Source {

        /** On the class path, under names that start so. */
        record Jar(String resource) implements Source {}

        record Folder(Path path) implements Source {}

        /**
         * In a repository of a model hub.
         *
         * @param file the weights; null for the first of the usual names that the repository has
         * @param pinned every file that is needed; empty to ask the hub
         * @param int8 whether to multiply safetensors weights in 8 bits, which is faster and a little less exact
         */
        record Hub(
                String repository,
                String revision,
                @Nullable String file,
                List<PinnedFile> pinned,
                boolean int8) implements Source {}

        /** A file of a repository. Its checksum is SHA-256, or for a small file the hub's git id. */
        record PinnedFile(String path, long size, String checksum) {}
    }

    /**
     * Where a remote model is, and how hard it may be pressed.
     *
     * @param model the provider's name for it
     * @param apiKey empty for none
     * @param timeout the longest that one request may take, reply body included
     * @param concurrency the most requests for passages that one process has in flight. Queries have as many again
     */
    record Provider(String url, String model, String apiKey, Duration timeout, int concurrency) {

        /** Leaves out the key, and the url, into which a key is sometimes pasted. */
        @Override
        public String toString() {
            return "Provider[model=" + model + "]";
        }
    }

    /**
     * What an embedder reads.
     *
     * @param window its whole input length in tokens; null for the model's own
     * @param languages the names of those that it understands; null for all
     */
    record Inputs(
            @Nullable Integer window,
            String queryPrefix,
            String passagePrefix,
            @Nullable List<String> languages) {

        public boolean knows(String language) {
            return languages == null || languages.stream().anyMatch(language::equalsIgnoreCase);
        }
    }

    /** What the whole fleet may send in a minute; null for no limit. */
    record RateLimit(@Nullable Integer requests, @Nullable Integer tokens) {}

    /** Per million tokens; null if none is set. */
    record Prices(@Nullable BigDecimal input, @Nullable BigDecimal output) {

        public static final Prices NONE = new Prices(null, null);
        private static final BigDecimal TOKENS_PER_PRICE = BigDecimal.valueOf(1_000_000);

        /** The money that so many tokens cost. A missing price is zero. */
        public BigDecimal cost(long inputTokens, long outputTokens) {
            return times(input, inputTokens).add(times(output, outputTokens)).divide(TOKENS_PER_PRICE);
        }

        private static BigDecimal times(@Nullable BigDecimal price, long tokens) {
            return requireNonNullElse(price, BigDecimal.ZERO).multiply(BigDecimal.valueOf(tokens));
        }
    }
}
