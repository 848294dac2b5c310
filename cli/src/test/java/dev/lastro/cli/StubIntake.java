package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.cli.StubServer.Call;
import dev.lastro.cli.StubServer.Reply;
import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Submission;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The batch and receipt routes, with the protocol's real validation. A text of "poison" fails in the worker. */
final class StubIntake implements Function<Call, Reply> {

    final List<JsonNode> accepted = new CopyOnWriteArrayList<>();
    volatile Predicate<JsonNode> laneIsFullFor = line -> false;
    volatile boolean workersRun = true;

    @Override
    public Reply apply(Call call) {
        ObjectNode reply = JsonTrees.object();
        ArrayNode results = reply.putArray("results");
        if (call.method().equals("GET")) {
            reply.putArray("items");
        } else if (call.target().contains("/documents")) {
            call.lines().forEach(line -> results.add(accept(line)));
        } else if (call.json().path("write_ids").size() > 1_000) {
            return Reply.problem(400, "invalid", "Too many ids");
        } else if (workersRun) {
            call.json().path("write_ids").forEach(id -> results.add(outcome(id.asString())));
        }
        return Reply.ok(reply);
    }

    List<String> field(String name) {
        return accepted.stream().map(line -> line.path(name).asString("")).toList();
    }

    static String words(JsonNode line) {
        return line.has("file")
                ? new String(Base64.getDecoder().decode(line.path("file").asString()), UTF_8)
                : line.path("text").asString("");
    }

    private JsonNode accept(JsonNode line) {
        try {
            Submission.parseLine(JsonTrees.bytes(line));
        } catch (InvalidWriteException e) {
            return error("refused", "invalid", e.getMessage());
        }
        if (laneIsFullFor.test(line)) {
            return error("refused", "queue_full", "Full").put("retry_after", 1);
        }
        accepted.add(line);
        return JsonTrees.object().put("outcome", "queued").put("write_id", new UUID(0, accepted.size() - 1).toString());
    }

    private JsonNode outcome(String writeId) {
        JsonNode line = accepted.get((int) UUID.fromString(writeId).getLeastSignificantBits());
        ObjectNode receipt = switch (words(line)) {
            case "poison" -> error("failed", "model_rejected", "The model refused it");
            case "same" -> JsonTrees.object().put("outcome", "unchanged");
            default ->
                JsonTrees.object()
                        .put("outcome", "indexed")
                        .put("passages", 3)
                        .put("embedded", 2)
                        .put("reused", 1);
        };
        return receipt.put("write_id", writeId);
    }

    private static ObjectNode error(String outcome, String code, String message) {
        ObjectNode receipt = JsonTrees.object().put("outcome", outcome);
        receipt.putObject("error").put("code", code).put("message", message);
        return receipt;
    }
}
