package dev.lastro.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastro.models.ModelException.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.StringNode;

/** What an error reply means. The reason is always in our own words, as providers echo inputs and keys in theirs. */
record ProviderError(Kind kind, String reason) {
    private static final ProviderError QUOTA =
            new ProviderError(Kind.QUOTA_EXHAUSTED, "the account's quota or credit is used up");
    private static final ProviderError RATE = new ProviderError(Kind.RATE_LIMITED, "the provider is limiting requests");
    private static final ProviderError TOO_LONG = new ProviderError(
            Kind.REJECTED,
            "the input is too long for the provider; check window, or for a chat model lower lastro.answers.context-tokens");
    private static final ProviderError SETTINGS = new ProviderError(
            Kind.NOT_FOUND, "the provider does not serve this model as set; check url, model and dimensions");

    private static final ProviderError ACCESS =
            new ProviderError(Kind.UNAUTHORIZED, "the provider refused access; check api-key");

    /** By the parameter of a chat request that a provider may refuse. */
    private static final Map<String, String> REMEDIES = Map.of(
            "max_tokens",
                    "set lastro.models.NAME.token-limit-field to max_completion_tokens, or lower lastro.answers.reply-tokens",
            "max_completion_tokens",
                    "set lastro.models.NAME.token-limit-field to max_tokens, or lower lastro.answers.reply-tokens",
            "temperature", "set lastro.models.NAME.temperature to a value that the model takes, usually 1",
            "reasoning_effort", "change or remove lastro.models.NAME.reasoning-effort",
            "stream", "set lastro.models.NAME.stream to false",
            "stream_options", "set lastro.models.NAME.stream to false");

    private static final Pattern UNSUPPORTED = Pattern.compile(
            "(?:unsupported|unrecognized|unknown|does not support) [a-z ]{0,30}?(?:parameters?|value|supplied|name)\\W{1,4}(\\w+)");
    private static final Pattern BAD_KEY = Pattern.compile("api key (not valid|expired)|please pass a valid api key");

    private static final Set<String> QUOTA_CODES = Set.of(
            "insufficient_quota",
            "credit_balance_exhausted",
            "organization_spend_limit_exceeded",
            "project_spend_limit_exceeded",
            "organization_usage_limit_exceeded");
    private static final Set<String> RATE_CODES = Set.of("slow_down", "server_is_overloaded");
    private static final Set<String> SIZE_CODES = Set.of("max_tokens_per_request", "exceed_context_size_error");
    private static final Set<String> SETTINGS_CODES = Set.of("model_not_found", "not_supported_error");
    private static final Set<String> SETTINGS_PARAMS = Set.of("model", "dimensions");

    /** A provider's own words come first. Further on may be an echo of the input, which must decide nothing. */
    private static final int MESSAGE_CHARS = 160;

    static ProviderError of(String model, int status, byte[] body) {
        JsonNode error = error(body);
        String message = message(error);
        if (hasCode(error, QUOTA_CODES)) {
            return QUOTA;
        }
        // llama.cpp says this with a 500, and OpenAI with a 429 for a request above a whole minute's allowance.
        boolean tooLarge = message.contains("too large to process") || message.startsWith("request too large");
        if (tooLarge || hasCode(error, SIZE_CODES) || message.contains("maximum context length")) {
            return TOO_LONG;
        }
        if (hasCode(error, RATE_CODES) || message.startsWith("server busy")) {
            return RATE;
        }
        // These come as a 400, but would fail every document alike.
        boolean fixedDimensions = message.startsWith("model ") && message.contains("does not support matryoshka");
        if (fixedDimensions || hasCode(error, SETTINGS_CODES) || SETTINGS_PARAMS.contains(text(error, "param"))) {
            return SETTINGS;
        }
        // Gemini says this with a 400.
        if (BAD_KEY.matcher(message).lookingAt()) {
            return ACCESS;
        }
        return refusedParameter(error, message)
                .map(name -> new ProviderError(
                        Kind.NOT_FOUND,
                        "the provider refuses " + name + "; "
                                + requireNonNull(REMEDIES.get(name)).replace("NAME", model)))
                .orElseGet(() -> byStatus(status));
    }

    /** OpenAI names it in a field, a gateway in the message that it passes on, and a server made with FastAPI in a path. */
    private static Optional<String> refusedParameter(JsonNode error, String message) {
        return Stream.concat(
                        Stream.of(
                                text(error, "param"),
                                error.findPath("loc").path(1).stringValueOpt().orElse("")),
                        UNSUPPORTED.matcher(message).results().map(match -> match.group(1)))
                .filter(REMEDIES::containsKey)
                .findFirst();
    }

    private static ProviderError byStatus(int status) {
        return switch (status) {
            case 400, 413, 422 -> new ProviderError(Kind.REJECTED, "the provider rejected the input");
            case 401, 403, 407 -> ACCESS;
            case 402 -> QUOTA;
            case 301, 302, 303, 307, 308, 404, 405, 410, 501 -> SETTINGS;
            case 408 -> new ProviderError(Kind.TIMEOUT, "the provider gave up on the request");
            case 429 -> RATE;
            default -> new ProviderError(Kind.SERVER_ERROR, "the provider failed");
        };
    }

    /** Most servers wrap the details in {@code error}, some put a string there, Gemini puts it all in a list, and proxies send no JSON at all. */
    private static JsonNode error(byte[] body) {
        try {
            JsonNode parsed = JsonMapper.shared().readTree(body);
            JsonNode reply = parsed.isArray() ? parsed.path(0) : parsed;
            return reply.has("error") ? reply.path("error") : reply;
        } catch (JacksonException e) {
            return StringNode.valueOf(new String(body, UTF_8));
        }
    }

    private static String message(JsonNode error) {
        String message = error.isString() ? error.stringValue() : text(error, "message");
        return message.substring(0, Math.min(message.length(), MESSAGE_CHARS)).toLowerCase(Locale.ROOT);
    }

    private static boolean hasCode(JsonNode error, Set<String> codes) {
        return Stream.of("type", "code").anyMatch(field -> codes.contains(text(error, field)));
    }

    private static String text(JsonNode error, String field) {
        return error.path(field).stringValueOpt().orElse("");
    }
}
