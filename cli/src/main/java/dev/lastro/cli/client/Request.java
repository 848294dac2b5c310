package dev.lastro.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One call to the API. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Request(String method, String target, String contentType, byte @Nullable [] body) {

    private static final String JSON = "application/json";

    public static Request get(String path) {
        return new Request("GET", path, JSON, null);
    }

    public static Request delete(String path) {
        return new Request("DELETE", path, JSON, null);
    }

    public static Request post(String path, JsonNode body) {
        return new Request("POST", path, JSON, JsonTrees.bytes(body));
    }

    public static Request put(String path, JsonNode body) {
        return new Request("PUT", path, JSON, JsonTrees.bytes(body));
    }

    public static Request postLines(String path, List<byte[]> lines) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (byte[] line : lines) {
            body.writeBytes(line);
            body.write('\n');
        }
        return new Request("POST", path, "application/x-ndjson", body.toByteArray());
    }

    /** Percent-encoded UTF-8, fit for a path segment, a query or a header. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Adds a query parameter, unless its value is null. */
    public Request with(String name, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        String separator = target.contains("?") ? "&" : "?";
        return new Request(method, target + separator + name + "=" + encode(value.toString()), contentType, body);
    }
}
