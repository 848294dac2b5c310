package dev.lastro.cli.ingest;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.ApiException;
import dev.lastro.cli.client.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks what the index holds. */
final class IndexedDocuments {

    /**
     * A document, or the tombstone of one.
     *
     * @param fingerprint null unless its latest write is the one that is indexed
     * @param folder the mark of the folder that it was last sent from, if it was from one
     * @param groups null if it is open to its whole tenant
     * @param withheld whether a pending write restricts it further
     */
    record Held(
            @Nullable String fingerprint,
            @Nullable String folder,
            @Nullable List<String> groups,
            boolean withheld,
            boolean deleted) {}

    private static final int PAGE = 1_000;

    private final Api api;
    private final String path;
    private final RetryPolicy patience;

    IndexedDocuments(Api api, String collectionPath, RetryPolicy patience) {
        this.api = api;
        this.path = collectionPath + "/documents";
        this.patience = patience;
    }

    Map<String, Held> under(String prefix) {
        Map<String, Held> documents = new LinkedHashMap<>();
        String cursor = "";
        do {
            JsonNode page = page(prefix, cursor, PAGE);
            page.path("items").forEach(item -> add(documents, item));
            cursor = page.path("next_cursor").stringValue("");
        } while (!cursor.isEmpty());
        return documents;
    }

    /** An id is the first of those that start with it. */
    Optional<Held> find(String id) {
        Map<String, Held> first = new LinkedHashMap<>();
        page(id, "", 1).path("items").forEach(item -> add(first, item));
        return Optional.ofNullable(first.get(id));
    }

    private static void add(Map<String, Held> documents, JsonNode item) {
        String state = item.path("state").asString("");

        String fingerprint = state.equals("indexed") ? item.path("fingerprint").stringValue(null) : null;
        JsonNode groups = item.path("groups");
        documents.put(
                item.path("id").asString(),
                new Held(
                        fingerprint,
                        item.path("folder").stringValue(null),
                        groups.isEmpty()
                                ? null
                                : groups.valueStream().map(JsonNode::asString).toList(),
                        item.path("withheld").asBoolean(false),
                        state.equals("deleted")));
    }

    private JsonNode page(String prefix, String cursor, int limit) {
        while (true) {
            try {
                JsonNode page = api.call(Request.get(path)
                        .with("prefix", prefix)
                        .with("cursor", cursor)
                        .with("limit", limit));
                patience.reachedServer();
                patience.renew();
                return page;
            } catch (ApiException e) {
                patience.tolerate(e);
            }
        }
    }
}
