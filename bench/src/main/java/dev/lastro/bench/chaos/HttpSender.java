package dev.lastro.bench.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.lastro.bench.chaos.model.Event.Ack;
import dev.lastro.bench.chaos.model.Prose;
import dev.lastro.bench.chaos.model.Request;
import dev.lastro.bench.chaos.model.Write;
import dev.lastro.bench.rig.Api;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Sends a request's writes to the API, once: a retry would hide the loss of the first try. */
record HttpSender(Stage stage) {

    private static final Duration TIMEOUT = Duration.ofSeconds(8);

    List<Receipt> send(Request request) {
        int writes = request.writes().size();
        try {
            JsonNode reply = call(request).json();
            return IntStream.range(0, writes)
                    .mapToObj(i -> read(
                            reply.has("results") ? reply.path("results").path(i) : reply,
                            request.writes().get(i)))
                    .toList();
        } catch (UncheckedIOException e) {
            Ack ack = e.getCause() instanceof ConnectException ? Ack.REFUSED : Ack.UNKNOWN;
            return Collections.nCopies(writes, new Receipt(ack, Traffic.NO_REPLY));
        }
    }

    private Api.Reply call(Request request) {
        String documents = Stage.PATH + "/documents";
        String wait = request.waits() ? "?wait=2s" : "?wait=0s";
        if (request.writes().size() > 1) {
            String lines = request.writes().stream()
                    .map(write -> fields(write).put("id", write.key().id()).toString())
                    .collect(joining("\n"));
            return call(request, "POST", documents + wait, lines);
        }
        Write write = request.writes().getFirst();
        String path = documents + "/" + write.key().id() + wait;
        return write.deletes()
                ? call(request, "DELETE", write.stated() == null ? path : path + "&version=" + write.stated(), "")
                : call(request, "PUT", path, fields(write).toString());
    }

    private Api.Reply call(Request request, String method, String path, String body) {
        return stage.as(request.tenant()).send(method, path, BodyPublishers.ofString(body), TIMEOUT);
    }

    private static ObjectNode fields(Write write) {
        ObjectNode fields = JsonNodeFactory.instance.objectNode().put("version", write.stated());
        if (write.deletes()) {
            return fields.put("delete", true);
        }
        fields.putPOJO("metadata", write.metadata()).putPOJO("groups", write.groups());
        String text = Prose.textOf(write);
        return write.sentAsFile() ? fields.put("file", text.getBytes(UTF_8)) : fields.put("text", text);
    }

    /** Reads a receipt or a problem document. */
    private static Receipt read(JsonNode reply, Write write) {
        String outcome = reply.path("outcome").asString("refused");
        String word = outcome.equals("refused")
                ? (reply.has("error") ? reply.path("error") : reply)
                        .path("code")
                        .asString()
                : outcome;
        // The delete before it may still be in a lane, and will revive it.
        boolean early =
                word.equals("stale") || reply.at("/error/code").asString("").equals("version_conflict");
        if (early && write.versioning() == Write.Versioning.RESTARTING) {
            return new Receipt(Ack.QUEUED, word);
        }
        return switch (word) {
            case "indexed", "unchanged", "stale", "deleted" -> new Receipt(Ack.SETTLED, word);
            case "queued" -> new Receipt(Ack.QUEUED, word);
            case "queue_full", "overloaded", "database_unavailable" -> new Receipt(Ack.REFUSED, word);
            case "broker_unavailable", "timeout", "contention" -> new Receipt(Ack.UNKNOWN, word);
            default -> new Receipt(Ack.WRONG, reply.toString());
        };
    }
}
