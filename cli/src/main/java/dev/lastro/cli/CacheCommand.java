package dev.lastro.cli;

import dev.lastro.cli.ingest.TextFile;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.model.CalibrationReply;
import dev.lastro.client.model.CalibrationReply.Threshold;
import dev.lastro.client.model.CalibrationRequest;
import dev.lastro.client.model.CalibrationRequest.LabelledPair;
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
        session.show(state(session.collectionAdmin().cache().semanticThreshold()));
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
        List<LabelledPair> pairs = TextFile.lines(file).stream()
                .filter(line -> !fields(line).equals(HEADER))
                .map(CacheCommand::pair)
                .toList();
        CalibrationReply reply =
                session.collectionAdmin().calibrateCache(new CalibrationRequest(pairs, errorBudget, enable));
        session.show(() -> print(reply));
        return enable && reply.recommended() == null ? CliException.FAILURE : Session.SUCCESS;
    }

    @Command(description = "Turn the semantic cache off.")
    void disable() {
        session.show(state(session.collectionAdmin().disableSemanticCache().semanticThreshold()));
    }

    @Command(description = "Forget the collection's cached answers; with --tenant, only that tenant's.")
    void clear() {
        CollectionAdminClient collection = session.collectionAdmin();
        int count = session.tenant == null ? collection.clearCache() : collection.clearCache(session.tenant);
        session.show("Cached answers cleared: " + count + ".");
    }

    private void print(CalibrationReply reply) {
        Terminal terminal = session.terminal();
        Table.of(reply.items())
                .column("threshold", row -> String.format(Locale.ROOT, "%.2f", row.threshold()))
                .column("hit_rate", row -> percent(row.hitRate()))
                .column("wrong_hit_rate", row -> percent(row.wrongHitRate()))
                .column("hits", Threshold::hits)
                .column("wrong_hits", Threshold::wrongHits)
                .print(terminal);
        String goal = "for " + reply.model() + " with at most " + percent(reply.errorBudget()) + " wrong hits";
        terminal.print(
                reply.recommended() != null
                        ? "Recommended " + goal + ": " + reply.recommended() + "."
                        : "No threshold is recommended " + goal + ". One needs at least " + Calibration.MIN_SAMPLE
                                + " hits, and as many pairs of different questions.");
        terminal.print(state(reply.semanticThreshold()));
    }

    private static String state(@Nullable Double threshold) {
        return threshold != null
                ? "The semantic cache is on, at " + threshold + "."
                : "The semantic cache is off. `lastro cache calibrate PAIRS --enable` turns it on.";
    }

    private static LabelledPair pair(TextFile.Line line) {
        List<String> fields = fields(line);
        if (fields.size() != HEADER.size() || fields.contains("") || !LABELS.containsKey(fields.getLast())) {
            throw line.fault("expected two questions and 1 or 0, with tabs between them");
        }
        return new LabelledPair(fields.get(0), fields.get(1), LABELS.get(fields.getLast()));
    }

    private static List<String> fields(TextFile.Line line) {
        return Stream.of(line.text().split("\t", -1)).map(String::strip).toList();
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", PERCENT * share);
    }
}
