package dev.lastro.cli;

import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.ingest.TextFile;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.text.answer.Calibration;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "cache", description = "Calibrate the semantic cache, or clear the cached answers.")
final class CacheCommand implements Runnable {
    private static final List<String> HEADER = List.of("a", "b", "same");
    private static final Map<String, Boolean> LABELS = Map.of("1", true, "true", true, "0", false, "false", false);
    private static final int PERCENT = 100;

    private final Session session;

    CacheCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        showState(Request.get(path()));
    }

    @Command(description = "Measure hits and wrong hits by threshold, for the collection's embedding model.")
    int calibrate(
            @Parameters(
                            paramLabel = "PAIRS",
                            description = "Lines of two questions and 1 (the same) or 0, between tabs.")
                    Path file,
            @Option(
                            names = "--error-budget",
                            paramLabel = "SHARE",
                            description = "The share of hits that may be wrong (0.01).")
                    @Nullable
                    Double errorBudget,
            @Option(names = "--enable", description = "Turn the semantic cache on at the recommended threshold.")
                    boolean enable) {
        ObjectNode request = JsonTrees.object().put("enable", enable);
        JsonTrees.putIfGiven(request, "error_budget", errorBudget);
        request.putArray("pairs")
                .addAll(TextFile.lines(file).stream()
                        .filter(line -> !fields(line).equals(HEADER))
                        .map(CacheCommand::pair)
                        .toList());
        JsonNode reply = session.admin().call(Request.post(path() + "/calibration", request));
        session.show(reply, () -> print(reply));
        return enable && !reply.hasNonNull("recommended") ? CliException.FAILURE : Session.SUCCESS;
    }

    @Command(description = "Turn the semantic cache off.")
    void disable() {
        showState(Request.delete(path() + "/calibration"));
    }

    @Command(description = "Forget the collection's cached answers; with --tenant, only that tenant's.")
    void clear() {
        JsonNode reply = session.admin().call(Request.delete(path()).with("tenant", session.tenant));
        session.show(reply, "Cached answers cleared: " + reply.path("count") + ".");
    }

    private void print(JsonNode reply) {
        Terminal terminal = session.terminal();
        List<ObjectNode> rows = reply.path("items")
                .valueStream()
                .map(row -> row.deepCopy()
                        .asObject()
                        .put(
                                "threshold",
                                String.format(
                                        Locale.ROOT,
                                        "%.2f",
                                        row.path("threshold").asDouble()))
                        .put("hit_rate", percent(row.path("hit_rate")))
                        .put("wrong_hit_rate", percent(row.path("wrong_hit_rate"))))
                .toList();
        Table.print(terminal, rows, "threshold", "hit_rate", "wrong_hit_rate", "hits", "wrong_hits");
        String goal = "for " + reply.path("model").asString() + " with at most " + percent(reply.path("error_budget"))
                + " wrong hits";
        terminal.print(
                reply.hasNonNull("recommended")
                        ? "Recommended " + goal + ": " + reply.path("recommended") + "."
                        : "No threshold is recommended " + goal + ". One needs at least " + Calibration.MIN_SAMPLE
                                + " hits, and as many pairs of different questions.");
        terminal.print(state(reply));
    }

    private void showState(Request request) {
        JsonNode reply = session.admin().call(request);
        session.show(reply, state(reply));
    }

    private String path() {
        return session.collectionPath() + "/cache";
    }

    private static String state(JsonNode reply) {
        return reply.hasNonNull("semantic_threshold")
                ? "The semantic cache is on, at " + reply.path("semantic_threshold") + "."
                : "The semantic cache is off. `lastro cache calibrate PAIRS --enable` turns it on.";
    }

    private static ObjectNode pair(TextFile.Line line) {
        List<String> fields = fields(line);
        if (fields.size() != HEADER.size() || fields.contains("") || !LABELS.containsKey(fields.getLast())) {
            throw line.fault("expected two questions and 1 or 0, with tabs between them");
        }
        return JsonTrees.object()
                .put("a", fields.get(0))
                .put("b", fields.get(1))
                .put("same", LABELS.get(fields.getLast()));
    }

    private static List<String> fields(TextFile.Line line) {
        return Stream.of(line.text().split("\t", -1)).map(String::strip).toList();
    }

    private static String percent(JsonNode share) {
        return String.format(Locale.ROOT, "%.1f%%", PERCENT * share.asDouble());
    }
}
