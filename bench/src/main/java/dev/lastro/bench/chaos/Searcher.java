package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.chaos.model.Key;
import dev.lastro.bench.chaos.model.Prose;
import dev.lastro.bench.chaos.model.Workload;
import dev.lastro.bench.rig.Api;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Searches as a reader in some of a tenant's groups, and records the replies. */
record Searcher(Stage stage, History history, RandomGenerator random) {

    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final List<String> MODES = List.of("hybrid", "vector", "keyword");
    private static final int HITS = 20;
    private static final int QUERY_WORDS = 3;
    private static final int OK = 200;
    private static final int UNAVAILABLE = 503;

    /** Asks either for every passage of a document that was just written, or for anything of its tenant. */
    void searchNear(Key written) {
        ObjectNode query = JsonNodeFactory.instance.objectNode().put("k", HITS);
        List<String> reader = Workload.READERS.get(random.nextInt(Workload.READERS.size()));
        reader.forEach(query.putArray("groups")::add);
        if (random.nextBoolean()) {
            query.put("query", Prose.COMMON_WORD).put("mode", "keyword");
            query.putObject("filter").put("document", written.id());
            history.add(search(written.tenant(), reader, written.id(), query));
        } else {
            query.put("query", written.id() + " " + Prose.words(random, QUERY_WORDS))
                    .put("mode", MODES.get(random.nextInt(MODES.size())));
            history.add(search(written.tenant(), reader, null, query));
        }
    }

    private Event search(String tenant, List<String> reader, @Nullable String whole, JsonNode query) {
        long began = history.now();
        Api.Reply reply;
        try {
            reply = stage.as(tenant)
                    .send("POST", Stage.PATH + "/search", BodyPublishers.ofString(query.toString()), TIMEOUT);
        } catch (UncheckedIOException e) {
            return new Event.Unanswered(began, history.now(), Traffic.NO_REPLY, true);
        }
        long ended = history.now();
        JsonNode body = reply.json();
        return switch (reply.status()) {
            case OK ->
                new Event.Searched(
                        began,
                        ended,
                        tenant,
                        reader,
                        whole,
                        body.required("generation").asInt(),
                        body.required("hits").valueStream().map(Searcher::hitOf).toList());
            case UNAVAILABLE ->
                new Event.Unanswered(began, ended, body.path("code").asString(), true);
            default -> new Event.Unanswered(began, ended, reply.body(), false);
        };
    }

    private static Event.Hit hitOf(JsonNode hit) {
        return new Event.Hit(
                hit.required("document_id").asString(),
                hit.required("metadata")
                        .path("place")
                        .asLong(hit.required("version").asLong()),
                hit.required("metadata").path("draft").asInt(0),
                Prose.marksIn(hit.required("text").asString()));
    }
}
