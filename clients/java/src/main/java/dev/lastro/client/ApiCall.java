package dev.lastro.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One request to the API.
 *
 * @param target the path and the query, percent-encoded
 * @param repeatable whether it may be sent again when nobody knows if it arrived
 * @param extraTime what it may take beyond the client's timeout
 */
record ApiCall(
        String method,
        String target,
        HttpRequest.BodyPublisher body,
        String contentType,
        boolean repeatable,
        Duration extraTime) {
    private static final String JSON = "application/json";

    static ApiCall of(String method, String target, HttpRequest.BodyPublisher body, String contentType) {
        return new ApiCall(method, target, body, contentType, !method.equals("POST"), Duration.ZERO);
    }

    static ApiCall get(String path) {
        return of("GET", path, HttpRequest.BodyPublishers.noBody(), JSON);
    }

    static ApiCall delete(String path) {
        return of("DELETE", path, HttpRequest.BodyPublishers.noBody(), JSON);
    }

    static ApiCall put(String path, Object body) {
        return of("PUT", path, json(body), JSON);
    }

    static ApiCall post(String path, Object body) {
        return of("POST", path, json(body), JSON);
    }

    /** Adds a query parameter, unless its value is null. */
    ApiCall with(String name, @Nullable Object value) {
        return value == null
                ? this
                : new ApiCall(
                        method,
                        target + (target.contains("?") ? "&" : "?") + name + "=" + encode(value.toString()),
                        body,
                        contentType,
                        repeatable,
                        extraTime);
    }

    /** Asks the server to wait for outcomes, and allows for that time. */
    ApiCall waiting(Duration time) {
        long millis = time.toMillis();
        return millis == 0
                ? this
                : with("wait", millis % 1_000 == 0 ? time.toSeconds() + "s" : millis + "ms")
                        .allowing(time);
    }

    ApiCall allowing(Duration time) {
        return new ApiCall(method, target, body, contentType, repeatable, extraTime.plus(time));
    }

    ApiCall asRepeatable() {
        return new ApiCall(method, target, body, contentType, true, extraTime);
    }

    /** Percent-encoded UTF-8, fit for a path segment, a query or a header. */
    static String encode(String text) {
        // It would become a question mark, and so name another document or tenant.
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException("A name must not contain a lone surrogate");
        }
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** An empty segment, or one of dots, would lead to another route. */
    static String segment(String what, String name) {
        if (name.matches("\\.{0,2}")) {
            throw new IllegalArgumentException("\"" + name + "\" is not " + what);
        }
        return encode(name);
    }

    private static HttpRequest.BodyPublisher json(Object body) {
        return HttpRequest.BodyPublishers.ofByteArray(Transport.JSON.writeValueAsBytes(body));
    }
}
