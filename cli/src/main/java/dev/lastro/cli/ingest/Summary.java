package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.ProgressBar;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.FileWarning;
import dev.lastro.client.model.Receipt;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Counts what became of the input, and reports each failure, warning and skipped file as it comes. */
public final class Summary {

    private static final List<String> MAIN_OUTCOMES = List.of("indexed", "unchanged", "failed");
    private static final List<String> OTHER_OUTCOMES = List.of("deleted", "stale", "queued", "skipped");
    private static final List<String> DRY_RUN_OUTCOMES =
            List.of("to_add", "to_update", "to_delete", "unchanged", "failed");
    private static final List<String> WORK = List.of("passages", "embedded", "reused", "tokens");

    private static final int MAX_FAILURES_KEPT = 1_000;
    private static final int MAX_SKIPS_NAMED = 20;
    private static final int MAX_FIELDS_NAMED = 20;

    private final Terminal terminal;
    private boolean groupsWereKept;
    private final ProgressBar progress;
    private final long started = System.nanoTime();
    private final Map<String, Long> outcomes = new LinkedHashMap<>();
    private final Map<String, Long> work = new LinkedHashMap<>();
    private final List<JsonNode> failures = new ArrayList<>();
    private final List<JsonNode> warnings = new ArrayList<>();
    private final Set<String> extraFields = new HashSet<>();
    private final List<JsonNode> changes = new ArrayList<>();
    private final boolean dryRun;
    private final List<String> alwaysShown;
    private final long totalBytes;
    private long doneBytes;
    private long done;
    private long partlyRead;

    /** Progress is measured in bytes, which unlike documents can be counted without reading them; 0 if unknown. */
    Summary(Terminal terminal, long totalBytes, boolean dryRun) {
        this.terminal = terminal;
        this.progress = new ProgressBar(terminal);
        this.totalBytes = totalBytes;
        this.dryRun = dryRun;
        this.alwaysShown = dryRun ? DRY_RUN_OUTCOMES : MAIN_OUTCOMES;
        Stream.concat(alwaysShown.stream(), OTHER_OUTCOMES.stream()).forEach(name -> outcomes.put(name, 0L));
        WORK.forEach(name -> work.put(name, 0L));
    }

    public boolean isEmpty() {
        return done + count("queued") == 0;
    }

    public boolean hasIndexed() {
        return count("indexed") > 0;
    }

    public boolean hasFailures() {
        return count("failed") > 0;
    }

    public JsonNode json() {
        ObjectNode json = JsonTrees.object();
        outcomes.forEach(json::put);
        work.forEach(json::put);
        json.put("seconds", seconds()).putArray("failures").addAll(failures);
        json.putArray("warnings").addAll(warnings);
        if (dryRun) {
            json.putArray("changes").addAll(changes);
        }
        return json;
    }

    public void print() {
        String counts = outcomes.entrySet().stream()
                .filter(outcome -> outcome.getValue() > 0 || alwaysShown.contains(outcome.getKey()))
                .map(outcome -> String.format(
                        Locale.ROOT,
                        "%,d %s",
                        outcome.getValue(),
                        outcome.getKey().replace('_', ' ')))
                .collect(Collectors.joining(", "));
        if (dryRun) {
            changes.forEach(change -> terminal.print("Would "
                    + change.path("action").asString() + " " + change.path("id").asString()));
            terminal.print(counts + ". Nothing was sent.");
            return;
        }
        terminal.print(String.format(Locale.ROOT, "%s in %.1f s", counts, seconds()));
        terminal.print(String.format(
                Locale.ROOT, "Passages: %,d embedded, %,d reused", work.get("embedded"), work.get("reused")));
        if (partlyRead > 0) {
            terminal.print(String.format(Locale.ROOT, "Files with warnings: %,d", partlyRead));
        }
    }

    void queued(int change) {
        outcomes.merge("queued", (long) change, Long::sum);
        advance(0);
    }

    void settled(RecordOrigin origin, Receipt receipt) {
        if (receipt.error() != null
                && origin.mayLackText()
                && receipt.error().code().equals("no_text")) {
            // Folders are full of logos and photographs.
            skipped(Path.of(origin.place()), receipt.error().message());
            advance(origin.bytes());
            return;
        }
        if (receipt.error() != null) {
            failed(origin, receipt.error().code(), receipt.error().message());
            return;
        }
        warned(origin, requireNonNullElse(receipt.warnings(), List.of()));
        addWork("passages", receipt.passages());
        addWork("embedded", receipt.embedded());
        addWork("reused", receipt.reused());
        addWork("tokens", receipt.tokens());
        finish(origin, receipt.outcome().label());
    }

    void failed(RecordOrigin origin, String code, String message) {
        String id = origin.id();
        String named = id == null || origin.place().endsWith(id) ? "" : " (id " + id + ")";
        terminal.note("Failed " + origin.place() + named + ": " + message + " [" + code + "]");
        keep(failures, origin, code, message);
        finish(origin, "failed");
    }

    void warned(RecordOrigin origin, List<FileWarning> unread) {
        for (FileWarning warning : unread) {
            terminal.note("Warning for " + origin.place() + ": " + warning.message() + " [" + warning.code() + "]");
            keep(warnings, origin, warning.code(), warning.message());
        }
        partlyRead += unread.isEmpty() ? 0 : 1;
    }

    void unchanged(RecordOrigin origin) {
        finish(origin, "unchanged");
    }

    void would(String action, RecordOrigin origin) {
        changes.add(JsonTrees.object().put("action", action).put("id", origin.id()));
        finish(origin, "to_" + action);
    }

    void skipped(Path path, String reason) {
        long skipped = outcomes.merge("skipped", 1L, Long::sum);
        if (skipped <= MAX_SKIPS_NAMED) {
            terminal.note("Skipped " + path + ": " + reason);
        } else if (skipped == MAX_SKIPS_NAMED + 1) {
            terminal.note("Further skipped files are only counted.");
        }
    }

    void keptGroups() {
        if (!groupsWereKept) {
            groupsWereKept = true;
            terminal.note(
                    "Documents keep the groups that they, or their folder's, were given before. --public shows them to the whole tenant.");
        }
    }

    void keptAsMetadata(String field) {
        if (extraFields.size() < MAX_FIELDS_NAMED && extraFields.add(field)) {
            terminal.note("The field \"" + field + "\" is kept as metadata.");
        }
    }

    private static void keep(List<JsonNode> reports, RecordOrigin origin, String code, String message) {
        if (reports.size() < MAX_FAILURES_KEPT) {
            reports.add(JsonTrees.object()
                    .put("source", origin.place())
                    .put("id", origin.id())
                    .put("code", code)
                    .put("message", message));
        }
    }

    private void finish(RecordOrigin origin, String outcome) {
        outcomes.merge(outcome, 1L, Long::sum);
        done++;
        advance(origin.bytes());
    }

    private void addWork(String name, @Nullable Number amount) {
        work.merge(name, amount == null ? 0 : amount.longValue(), Long::sum);
    }

    private long count(String outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    private double seconds() {
        return Duration.ofNanos(System.nanoTime() - started).toMillis() / 1e3;
    }

    private void advance(long bytes) {
        doneBytes += bytes;
        progress.draw(
                doneBytes, totalBytes, () -> String.format(Locale.ROOT, "%,d done, %,d queued", done, count("queued")));
    }
}
