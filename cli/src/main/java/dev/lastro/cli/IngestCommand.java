package dev.lastro.cli;

import dev.lastro.cli.ingest.Ingest;
import dev.lastro.cli.ingest.IngestSettings;
import dev.lastro.cli.ingest.Summary;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.LastroException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ingest", description = "Index files and folders, and wait until they are searchable.")
final class IngestCommand implements Callable<Integer> {

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A folder, a document, a file of records, or - for records on standard input.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--prefix", paramLabel = "TEXT", description = "Put this before every id.")
    String prefix = "";

    @Option(
            names = "--groups",
            split = ",",
            paramLabel = "GROUP",
            description = "Who may find the documents that name no groups themselves.")
    @Nullable
    List<String> groups;

    @Option(names = "--public", description = "Show them to the whole tenant, even those that have groups now.")
    boolean publishes;

    @Option(names = "--adopt", description = "Replace documents that have the same id and came from another folder.")
    boolean adopts;

    @Option(names = "--prune", description = "Delete the documents that came from this folder and have left it.")
    boolean prune;

    @Option(names = "--yes", description = "Prune even if more than half of the folder's documents would go.")
    boolean yes;

    @Option(names = "--watch", description = "Keep running, and send each change to the folder. Implies --prune.")
    boolean watch;

    @Option(names = "--dry-run", description = "Show what would change, and send nothing.")
    boolean dryRun;

    @Option(names = "--no-pictures", description = "Skip the pictures in a folder, in place of reading them by OCR.")
    boolean noPictures;

    @Option(
            names = "--folder-name",
            paramLabel = "NAME",
            description = "Know the folder by this name and not by its path, so that it can move.")
    @Nullable
    String folderName;

    @Mixin
    RecordOptions records = new RecordOptions();

    @Option(names = "--no-wait", description = "Return once everything is accepted.")
    boolean noWait;

    @Option(
            names = "--timeout",
            converter = Times.Span.class,
            paramLabel = "TIME",
            description = "Give up after this long without progress (15m).")
    Duration timeout = Duration.ofMinutes(15);

    private final Session session;

    IngestCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (groups != null && (groups.isEmpty() || groups.contains(""))) {
            throw CliException.misuse("--groups has an empty name. --public shows the documents to the whole tenant.");
        }
        if (groups != null && publishes) {
            throw CliException.misuse("--groups and --public cannot be used together.");
        }
        if (watch && dryRun) {
            throw CliException.misuse("--watch and --dry-run cannot be used together.");
        }
        if (folderName != null && paths.size() > 1) {
            throw CliException.misuse("--folder-name names one folder; ingest each by itself.");
        }
        IngestSettings.Sync sync = new IngestSettings.Sync(prune || watch, yes, folderName, adopts);
        IngestSettings settings = new IngestSettings(
                prefix, groups, publishes, !noWait, timeout, dryRun, noPictures, records.reading(), sync);
        Ingest ingest = new Ingest(paths, settings, session.documents(), session.in(), session.terminal());
        Summary summary = run(ingest);
        if (summary.hasIndexed()) {
            advise();
        }
        if (watch) {
            return watch(ingest);
        }
        if (summary.isEmpty()) {
            throw new CliException("Found no documents.");
        }
        return summary.hasFailures() ? CliException.FAILURE : Session.SUCCESS;
    }

    private Summary run(Ingest ingest) {
        Summary summary = ingest.newSummary();
        try {
            ingest.run(summary);
        } catch (CliException | LastroException e) {
            if (!summary.isEmpty()) {
                session.show(summary.json(), summary::print);
                session.terminal().note("Stopped early. Queued documents are kept, and running this again is safe.");
            }
            throw e;
        }
        if (!summary.isEmpty()) {
            session.show(summary.json(), summary::print);
        }
        return summary;
    }

    private void advise() {
        try {
            session.documents().advice().forEach(session.terminal()::note);
        } catch (LastroException e) {
            // The documents are in, and `lastro status` gives the same advice.
        }
    }

    /** Outlasts an outage of any length, but not a refusal that will be the same next time, such as a revoked key's. */
    private int watch(Ingest ingest) {
        session.terminal().note("Watching for changes. Ctrl-C stops.");
        while (true) {
            try {
                ingest.awaitChange();
                run(ingest);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Session.SUCCESS;
            } catch (LastroException e) {
                if (!e.isRetryable()) {
                    throw e;
                }
                session.terminal().note(session.explain(e) + " Trying again.");
            } catch (CliException e) {
                session.terminal().note(e.getMessage() + " Trying again.");
            }
        }
    }
}
