package dev.lastro.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.models.ModelException.Kind;
import java.util.Locale;
import java.util.Set;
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
    private static final ProviderError TOO_LONG =
            new ProviderError(Kind.REJECTED, "the input is too long for the provider; check window");
    private static final ProviderError SETTINGS = new ProviderError(
            Kind.NOT_FOUND, "the provider does not serve this model as set; check url, model and dimensions");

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

    static ProviderError of(int status, byte[] body) {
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
        return byStatus(status);
    }

    private static ProviderError byStatus(int status) {
        return switch (status) {
            case 400, 413, 422 -> new ProviderError(Kind.REJECTED, "the provider rejected the input");
            case 401, 403, 407 -> new ProviderError(Kind.UNAUTHORIZED, "the provider refused access; check api-key");
            case 402 -> QUOTA;
            case 301, 302, 303, 307, 308, 404, 405, 410, 501 -> SETTINGS;
            case 408 -> new ProviderError(Kind.TIMEOUT, "the provider gave up on the request");
            case 429 -> RATE;
            default -> new ProviderError(Kind.SERVER_ERROR, "the provider failed");
        };
    }

    /** Most servers wrap the details in {@code error}, some put a string there, and proxies send no JSON at all. */
    private static JsonNode error(byte[] body) {
        try {
            JsonNode reply = JsonMapper.shared().readTree(body);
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
