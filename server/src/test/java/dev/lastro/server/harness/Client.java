package dev.lastro.server.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.LastroClient;
import dev.lastro.client.RawResponse;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/**
 * A caller of the API, with one key and one collection, for tests of the JSON itself: its names, and what it refuses. A
 * body is a string of JSON, or anything to be written as JSON.
 */
public record Client(String url, String key, String collection, Map<String, String> headers) {

    public static final JsonMapper JSON = new JsonMapper();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Client in(String otherCollection) {
        return new Client(url, key, otherCollection, headers);
    }

    public Client at(String otherUrl) {
        return new Client(otherUrl, key, collection, headers);
    }

    public Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(url, key, collection, more);
    }

    /** Writes a document and waits for its outcome. */
    public Reply index(String id, Object document) {
        return send("PUT", path(id) + "?wait=60s", document).expect(200);
    }

    /** Writes a document without waiting. */
    public Reply put(String id, Object document) {
        return send("PUT", path(id), document);
    }

    public Reply delete(String id, String query) {
        return send("DELETE", path(id) + query, null);
    }

    public Reply batch(String query, List<?> lines) {
        return send(
                "POST", "documents" + query, lines.stream().map(Client::json).collect(Collectors.joining("\n")));
    }

    public Reply document(String id) {
        return get(path(id));
    }

    public Reply search(Object request) {
        return post("search", request).expect(200);
    }

    /** The ids of the documents that a keyword search finds, best first. */
    public List<String> find(String words) {
        return search(Map.of("query", words, "mode", "keyword", "k", 100)).each("/hits", "document_id").stream()
                .distinct()
                .toList();
    }

    /** Every passage that the caller can see, up to 100, in no particular order. */
    public Reply everything() {
        return search(Map.of("query", "anything", "mode", "vector", "k", 100));
    }

    /** The documents of a keyword search's hits, for a reader in these groups. */
    public List<String> findAs(String words, String... groups) {
        return search(Map.of("query", words, "mode", "keyword", "k", 100, "groups", groups))
                .each("/hits", "document_id");
    }

    public void awaitState(String id, String state) {
        await().untilAsserted(() -> assertThat(document(id).text("/state")).isEqualTo(state));
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    /** A path that does not start with a slash is under the collection. */
    public Reply send(String method, String path, Object body) {
        String absolute =
                path.startsWith("/") ? path : "/v1/collections/" + collection + (path.isEmpty() ? "" : "/" + path);
        byte[] bytes = switch (body) {
            case null -> new byte[0];
            case byte[] raw -> raw;
            default -> json(body).getBytes(UTF_8);
        };
        RawResponse response = typed().send(method, absolute, bytes);
        return new Reply(response.status(), response.headers(), response.text());
    }

    /** The typed client, with no retry to hide a refusal. */
    public LastroClient typed() {
        return (key == null ? LastroClient.builder(url) : LastroClient.builder(url, key))
                .httpClient(HTTP)
                .headers(() -> headers)
                .timeout(Duration.ofSeconds(150))
                .maxRetries(0)
                .build();
    }

    public static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
    }

    private static String path(String id) {
        return "documents/" + encode(id);
    }

    private static String json(Object body) {
        return body instanceof String text ? text : JSON.writeValueAsString(body);
    }
}
