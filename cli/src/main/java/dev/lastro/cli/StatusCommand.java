package dev.lastro.cli;

import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "status", description = "Show the lanes, the workers and what needs attention.")
final class StatusCommand implements Runnable {

    private final Session session;
    private final Terminal terminal;

    StatusCommand(Session session) {
        this.session = session;
        this.terminal = session.terminal();
    }

    @Override
    public void run() {
        JsonNode status = session.admin().call(Request.get("/v1/status"));
        session.show(status, () -> print(status));
    }

    private void print(JsonNode status) {
        terminal.print(status.path("summary").asString(""));
        status.path("warnings").forEach(warning -> terminal.print("Warning: " + warning.asString()));
        terminal.print("");
        ObjectNode overview = status.path("dependencies").asObject().deepCopy();
        Table.printFields(terminal, overview.set("dead letters", orUnknown(status.path("dead_letters"))));
        if (status.path("workers").isNull()) {
            terminal.print("The workers are unknown.");
        }

        List<ObjectNode> lanes = status.path("lanes")
                .propertyStream()
                .map(lane -> labelled(withUnknowns(lane.getValue()), "lane", lane.getKey()))
                .toList();
        section(lanes, "lane", "depth", "max_length", "waiting", "lag_seconds", "consumers", "paused");

        List<ObjectNode> workers = new ArrayList<>();
        List<ObjectNode> gates = new ArrayList<>();
        for (JsonNode worker : status.path("workers")) {
            String id = worker.path("id").asString("");
            workers.add(labelled(worker, "worker", id));
            worker.path("gates").forEach(gate -> gates.add(labelled(gate, "worker", id)));
        }
        section(workers, "worker", "started_at", "seen_at", "limits", "concurrency");
        section(gates, "worker", "dependency", "open", "limit", "reason");
        section(status.path("breakers").valueStream().toList(), "process", "dependency", "state");
    }

    private void section(List<? extends JsonNode> rows, String... fields) {
        if (!rows.isEmpty()) {
            terminal.print("");
            Table.print(terminal, rows, fields);
        }
    }

    private static JsonNode withUnknowns(JsonNode figures) {
        ObjectNode shown = JsonTrees.object();
        figures.forEachEntry((name, value) -> shown.set(name, orUnknown(value)));
        return shown;
    }

    private static JsonNode orUnknown(JsonNode figure) {
        return figure.isNull() ? JsonNodeFactory.instance.stringNode("unknown") : figure;
    }

    private static ObjectNode labelled(JsonNode row, String field, String label) {
        return row.asObject().deepCopy().put(field, label);
    }
}
