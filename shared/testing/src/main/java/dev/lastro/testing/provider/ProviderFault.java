package dev.lastro.testing.provider;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** An error reply. In its body, {@code {input}} stands for the request's inputs and {@code {key}} for its key. */
public record ProviderFault(int status, String body, Map<String, String> headers) {
    private static final int MEGABYTE = 1 << 20;

    public static ProviderFault status(int status) {
        return error(status, "api_error", "The mock provider was told to fail.");
    }

    /** An error in OpenAI's shape. */
    public static ProviderFault error(int status, String type, String message) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        body.putObject("error")
                .put("type", type)
                .put("message", message)
                .putNull("param")
                .putNull("code");
        return new ProviderFault(status, body.toString(), Map.of());
    }

    public static ProviderFault rateLimited(Duration retryAfter) {
        return error(429, "rate_limit_exceeded", "Slow down.").withRetryAfter(retryAfter);
    }

    public static ProviderFault quotaExhausted() {
        return error(429, "insufficient_quota", "There is no credit left.");
    }

    /** A megabyte that starts with the request's key and inputs. */
    public static ProviderFault echoing(int status) {
        return error(status, "invalid_request_error", "{key} may not send {input}" + ".".repeat(MEGABYTE));
    }

    public ProviderFault withBody(String newBody) {
        return new ProviderFault(status, newBody, headers);
    }

    /** In seconds, with a fraction if need be. */
    public ProviderFault withRetryAfter(Duration pause) {
        String seconds =
                pause.toMillisPart() == 0 ? Long.toString(pause.toSeconds()) : Double.toString(pause.toMillis() / 1e3);
        return withHeader("Retry-After", seconds);
    }

    public ProviderFault withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new ProviderFault(status, body, Map.copyOf(more));
    }

    String bodyFor(Call call) {
        return body.replace("{key}", String.valueOf(call.authorization()))
                .replace("{input}", String.join(" ", call.inputs()));
    }
}
