package dev.lastro.server.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** A caller of the API, with one key and one collection. A body is a string of JSON, or anything to be written as JSON. */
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
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + absolute))
                .timeout(Duration.ofSeconds(150))
                .method(
                        method,
                        switch (body) {
                            case null -> HttpRequest.BodyPublishers.noBody();
                            case byte[] bytes -> HttpRequest.BodyPublishers.ofByteArray(bytes);
                            default -> HttpRequest.BodyPublishers.ofString(json(body));
                        });
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        headers.forEach(request::header);
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException());
        }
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
