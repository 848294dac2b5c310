package dev.lastro.models;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses one model's bad or contradictory settings by their names. It repeats no value, as one may be a secret. */
record SettingsCheck(String name, ModelSettings settings) {
    private static final Pattern HEADER_VALUE = Pattern.compile("\\p{Graph}*");
    private static final Pattern EFFORT = Pattern.compile("[a-z]{1,16}");
    private static final Pattern LANGUAGE_NAME = Pattern.compile("\\p{Alpha}{4,}");

    /** Each becomes part of a path in the cache, so none may start with a dot. */
    private static final String SEGMENT = "\\w[\\w.-]{0,127}";

    private static final Pattern REPOSITORY = Pattern.compile(SEGMENT + "(/" + SEGMENT + ")?");
    private static final Pattern REVISION = Pattern.compile(SEGMENT);
    private static final Pattern WEIGHTS =
            Pattern.compile("(" + SEGMENT + "/){0,4}" + SEGMENT + "\\.(onnx|safetensors)");
    private static final int HIGHEST_PORT = 65_535;
    private static final int HIGHEST_TEMPERATURE = 2;

    void run() {
        require(
                settings.type() != null,
                "type",
                "is required: onnx, onnx-rerank, onnx-entailment, openai-embedding, openai-chat or rerank");
        checkNumbers();
        switch (requireNonNull(settings.type())) {
            case ONNX, ONNX_RERANK, ONNX_ENTAILMENT -> checkOnnx();
            case OPENAI_EMBEDDING, OPENAI_CHAT, RERANK -> checkRemote();
        }
        checkChat();
        List<String> languages = settings.languages();
        require(
                languages == null || languages.stream().allMatch(LANGUAGE_NAME.asMatchPredicate()),
                "languages",
                "takes names, such as english or portuguese");
    }

    private void checkNumbers() {
        positive("dimensions", settings.dimensions());
        positive("window", settings.window());
        positive("max-concurrency", settings.maxConcurrency());
        positive("max-batch-inputs", settings.maxBatchInputs());
        positive("max-batch-tokens", settings.maxBatchTokens());
        positive("requests-per-minute", settings.requestsPerMinute());
        positive("tokens-per-minute", settings.tokensPerMinute());
        notNegative("input-price", settings.inputPrice());
        notNegative("output-price", settings.outputPrice());
        Duration timeout = settings.timeout();
        require(timeout == null || timeout.isPositive(), "timeout", "must be positive");
        Integer window = settings.window();
        Integer batchTokens = settings.maxBatchTokens();
        require(
                window == null || batchTokens == null || window <= batchTokens,
                "max-batch-tokens",
                "is less than " + fullName("window") + ", so a full passage would fit no request");
    }

    private void checkChat() {
        Double temperature = settings.temperature();
        if (settings.type() != ModelSettings.Type.OPENAI_CHAT) {
            unused("temperature", temperature);
            unused("token-limit-field", settings.tokenLimitField());
            unused("reasoning-effort", settings.reasoningEffort());
            unused("stream", settings.stream());
        }
        String effort = settings.reasoningEffort();
        // YAML reads a bare off or no as false.
        require(
                effort == null || (EFFORT.matcher(effort).matches() && !effort.equals("false")),
                "reasoning-effort",
                "must be one of the provider's words, such as none, minimal or low");
        require(
                temperature == null || (temperature >= 0 && temperature <= HIGHEST_TEMPERATURE),
                "temperature",
                "must be from 0 to 2");
    }

    private void checkHub(String repository) {
        require(
                settings.path() == null,
                "path",
                "and " + fullName("hub") + " both say where the files are; remove one of them");
        require(
                REPOSITORY.matcher(repository).matches(),
                "hub",
                "must name a repository, such as Xenova/all-MiniLM-L6-v2");
        require(
                settings.revision() == null
                        || REVISION.matcher(settings.revision()).matches(),
                "revision",
                "must be a commit, a tag or a branch, with no slash");
        require(
                settings.file() == null || WEIGHTS.matcher(settings.file()).matches(),
                "file",
                "must name an .onnx or .safetensors file in the repository, such as onnx/model_quantized.onnx");
    }

    private void checkFolder(@Nullable String path) {
        require(
                path != null && ModelFolder.at(Path.of(path)).isComplete(),
                "path",
                "must name a folder with tokenizer.json, and model.onnx, onnx/model.onnx or model.safetensors; or set hub");
        require(settings.revision() == null, "revision", "needs " + fullName("hub"));
        require(settings.file() == null, "file", "needs " + fullName("hub"));
    }

    private void checkOnnx() {
        if (settings.hub() != null) {
            checkHub(settings.hub());
        } else {
            checkFolder(settings.path());
        }
        unused("url", settings.url());
        unused("model", settings.model());
        unused("api-key", settings.apiKey());
        unused("timeout", settings.timeout());
        unused("dimensions", settings.dimensions());
        unused("max-batch-inputs", settings.maxBatchInputs());
        unused("max-batch-tokens", settings.maxBatchTokens());
        unused("requests-per-minute", settings.requestsPerMinute());
        unused("tokens-per-minute", settings.tokensPerMinute());
        unused("tokenizer", settings.tokenizer());
    }

    private void checkRemote() {
        String url = settings.url();
        String model = settings.model();
        String key = settings.apiKey();
        String tokenizer = settings.tokenizer();
        require(
                url != null && isBaseUrl(url),
                "url",
                "must be an http or https address with no user or query, such as http://localhost:11434/v1");
        require(model != null && !model.isBlank(), "model", "is required: the provider's name for the model");
        require(key == null || HEADER_VALUE.matcher(key.strip()).matches(), "api-key", "must be ASCII without spaces");
        require(
                tokenizer == null || Files.isRegularFile(Path.of(tokenizer)),
                "tokenizer",
                "must name a tokenizer.json");
        unused("path", settings.path());
        unused("hub", settings.hub());
        unused("revision", settings.revision());
        unused("file", settings.file());
        unused("pooling", settings.pooling());
    }

    private static boolean isBaseUrl(String url) {
        try {
            URI uri = new URI(url);
            boolean http = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            boolean bare = uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null;
            return http && bare && uri.getHost() != null && uri.getPort() <= HIGHEST_PORT;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private void positive(String setting, @Nullable Integer value) {
        require(value == null || value > 0, setting, "must be positive");
    }

    private void notNegative(String setting, @Nullable BigDecimal value) {
        require(value == null || value.signum() >= 0, setting, "must not be negative");
    }

    private void unused(String setting, @Nullable Object value) {
        require(value == null, setting, "does not go with this " + fullName("type") + "; remove one of them");
    }

    private void require(boolean holds, String setting, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(fullName(setting) + " " + problem);
        }
    }

    private String fullName(String setting) {
        return "lastro.models." + name + "." + setting;
    }
}
