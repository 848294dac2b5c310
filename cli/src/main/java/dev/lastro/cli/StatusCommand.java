package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.StatusReply;
import dev.lastro.client.model.StatusReply.BreakerStatus;
import dev.lastro.client.model.StatusReply.GateStatus;
import dev.lastro.client.model.StatusReply.WorkerStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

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
        StatusReply status = session.admin().status();
        session.show(() -> print(status));
    }

    private void print(StatusReply status) {
        terminal.print(status.summary());
        status.warnings().stream()
                .filter(warning -> !warning.equals(status.summary()))
                .forEach(warning -> terminal.print("Warning: " + warning));
        status.advice().forEach(advice -> terminal.print("Advice: " + advice));
        terminal.print("");
        Map<String, Object> overview = new LinkedHashMap<>(status.dependencies());
        overview.put("dead letters", orUnknown(status.deadLetters()));
        Table.printFields(terminal, overview.entrySet());
        if (status.workers() == null) {
            terminal.print("The workers are unknown.");
        }
        section(Table.of(List.copyOf(status.lanes().entrySet()))
                .column("lane", Map.Entry::getKey)
                .column("depth", lane -> orUnknown(lane.getValue().depth()))
                .column("max_length", lane -> orUnknown(lane.getValue().maxLength()))
                .column("waiting", lane -> orUnknown(lane.getValue().waiting()))
                .column("lag_seconds", lane -> orUnknown(lane.getValue().lagSeconds()))
                .column("consumers", lane -> orUnknown(lane.getValue().consumers()))
                .column("paused", lane -> orUnknown(lane.getValue().paused())));
        printWorkers(requireNonNullElse(status.workers(), List.of()));
        section(Table.of(status.breakers())
                .column("process", BreakerStatus::process)
                .column("dependency", BreakerStatus::dependency)
                .column("state", BreakerStatus::state));
    }

    private void printWorkers(List<WorkerStatus> workers) {
        section(Table.of(workers)
                .column("worker", WorkerStatus::id)
                .column("started_at", WorkerStatus::startedAt)
                .column("seen_at", WorkerStatus::seenAt)
                .column("limits", WorkerStatus::limits)
                .column("concurrency", WorkerStatus::concurrency));
        record Row(String worker, GateStatus gate) {}
        List<Row> gates = workers.stream()
                .flatMap(worker -> worker.gates().stream().map(gate -> new Row(worker.id(), gate)))
                .toList();
        section(Table.of(gates)
                .column("worker", Row::worker)
                .column("dependency", row -> row.gate().dependency())
                .column("usable", row -> row.gate().open())
                .column("limit", row -> row.gate().limit())
                .column("reason", row -> row.gate().reason()));
    }

    private void section(Table<?> table) {
        if (!table.isEmpty()) {
            terminal.print("");
            table.print(terminal);
        }
    }

    private static Object orUnknown(@Nullable Object figure) {
        return figure == null ? "unknown" : figure;
    }
}
