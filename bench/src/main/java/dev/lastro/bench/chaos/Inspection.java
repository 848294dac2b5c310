package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Key;
import dev.lastro.bench.chaos.model.Prose;
import dev.lastro.bench.chaos.model.Remains;
import dev.lastro.bench.chaos.model.Workload;
import dev.lastro.bench.rig.Api;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads what a run left: states and letters from the API, and passages from the table, where none can hide. */
record Inspection(Stage stage) {

    /** Whether Lastro says that it has nothing left to do. */
    boolean isIdle() {
        JsonNode lanes = stage.admin().call("GET", "/v1/status", "").required("lanes");
        return lanes.valueStream().allMatch(lane -> isZero(lane, "depth") && isZero(lane, "waiting"))
                && generations().allMatch(generation -> isZero(generation, "pending"));
    }

    Remains remains() {
        Map<Key, Long> places = new HashMap<>();
        List<Remains.Passage> passages = passages(places);
        return new Remains(
                Workload.TENANTS.stream()
                        .flatMap(tenant -> documents(tenant, places))
                        .toList(),
                generations()
                        .map(generation -> generation.required("generation").asInt())
                        .toList(),
                passages,
                pages(stage.admin(), "/v1/dead-letters?limit=100").stream()
                        .map(JsonNode::toString)
                        .toList());
    }

    private Stream<JsonNode> generations() {
        return stage.admin()
                .call("GET", Stage.PATH + "/generations", "")
                .required("items")
                .valueStream();
    }

    private Stream<Remains.Document> documents(String tenant, Map<Key, Long> places) {
        return pages(stage.as(tenant), Stage.PATH + "/documents?limit=1000").stream()
                .map(document -> {
                    Key key = new Key(tenant, document.required("id").asString());
                    return new Remains.Document(
                            key,
                            places.getOrDefault(
                                    key, document.required("version").asLong()),
                            document.required("state").asString());
                });
    }

    /** Also notes the place that each document's metadata gives. */
    private List<Remains.Passage> passages(Map<Key, Long> places) {
        try (Connection connection = stage.installation().database().connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        select p.generation_id, p.tenant, coalesce(d.id, 'no document'), p.text, d.metadata ->> 'place'
                        from passages p left join documents d on d.key = p.document_key
                        """)) {
            List<Remains.Passage> passages = new ArrayList<>();
            while (row.next()) {
                Key key = new Key(row.getString(2), row.getString(3));
                Optional.ofNullable(row.getString(5)).ifPresent(place -> places.put(key, Long.valueOf(place)));
                passages.add(new Remains.Passage(row.getInt(1), key, Prose.marksIn(row.getString(4))));
            }
            return passages;
        } catch (SQLException e) {
            throw new IllegalStateException("Could not read the passages", e);
        }
    }

    private static List<JsonNode> pages(Api api, String path) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = api.call("GET", cursor.isEmpty() ? path : path + "&cursor=" + cursor, "");
            page.required("items").forEach(items::add);
            cursor = page.hasNonNull("next_cursor") ? page.path("next_cursor").asString() : "";
        } while (!cursor.isEmpty());
        return items;
    }

    private static boolean isZero(JsonNode parent, String field) {
        return parent.path(field).isNumber() && parent.path(field).asLong() == 0;
    }
}
