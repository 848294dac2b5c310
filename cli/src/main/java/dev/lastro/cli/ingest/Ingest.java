package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.CollectionClient;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings the index in step with some paths. It needs only one thread: the lane holds the work that is sent ahead, so
 * the workers stay busy while this reads a file or asks for receipts.
 */
public final class Ingest {

    /** Looking is cheap, and unlike the system's notifications it works on network and container mounts. */
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    /** A file that never stops changing must not keep the others waiting. */
    private static final int MAX_LOOKS_TO_SETTLE = 10;

    private final List<Path> paths;
    private final Map<Path, String> marks = new LinkedHashMap<>();
    private final IngestSettings settings;
    private final CollectionClient collection;
    private final InputStream standardInput;
    private final Terminal terminal;
    private List<Input> inputs;
    private List<Input> sent = List.of();
    private Inventory known = new Inventory();

    public Ingest(
            List<Path> paths,
            IngestSettings settings,
            CollectionClient collection,
            InputStream standardInput,
            Terminal terminal) {
        for (Path path : paths) {
            if (!path.equals(Inputs.STANDARD_INPUT) && (path.toString().isEmpty() || Files.notExists(path))) {
                throw CliException.misuse("There is no file or folder \"" + path + "\". Nothing was sent.");
            }
            if (Files.isDirectory(path)) {
                marks.put(path, FolderMark.of(path, settings));
            } else if (settings.sync().prunes()) {
                throw CliException.misuse("--prune and --watch are for folders, and " + path + " is not one.");
            }
        }
        this.paths = List.copyOf(paths);
        this.settings = settings;
        this.collection = collection;
        this.standardInput = standardInput;
        this.terminal = terminal;
        this.inputs = look();
    }

    public Summary newSummary() {
        return new Summary(terminal, Inputs.size(inputs), settings.dryRun());
    }

    /**
     * Sends what has changed since the last run that came to its end. Throws a {@link CliException} if it cannot go on,
     * and the summary then says how far it got.
     */
    public void run(Summary summary) {
        RetryPolicy retries = new RetryPolicy(settings.timeout(), terminal);
        IndexedDocuments indexed = new IndexedDocuments(collection, retries);
        Safeguards safeguards = new Safeguards(settings, marks, idsByFolder(), indexed, summary);
        // Later on, in a watch, one file must not stop the rest.
        if (sent.isEmpty()) {
            safeguards.refuseOtherFolders();
        }
        Map<String, IndexedDocuments.Held> held =
                settings.dryRun() || settings.sync().prunes() ? safeguards.listed() : Map.of();
        Destination destination = settings.dryRun()
                ? new DryRun(held, summary)
                : new Sender(collection, settings, indexed, retries, summary);

        DocumentReader reader = new DocumentReader(settings, marks, standardInput, destination, safeguards, summary);
        Inventory found = new Inventory();
        for (Input input : inputs) {
            if (!found.inherit(input, known)) {
                found.put(input, reader.read(input));
            }
        }
        if (settings.sync().prunes()) {
            // A renamed file is searchable under its new id, with its vectors reused, before the old id goes.
            destination.finish();
            Pruning pruning = new Pruning(held, found, settings.sync().confirmed(), summary);
            marks.forEach((folder, mark) -> pruning.prune(folder, mark, destination));
        }
        destination.finish();
        known = found;
        sent = inputs;
    }

    /** Returns once there is something to send, and it has stopped changing: a file being saved is often incomplete. */
    public void awaitChange() throws InterruptedException {
        int looksSinceChange = 0;
        while (true) {
            Thread.sleep(BETWEEN_LOOKS);
            List<Input> before = inputs;
            inputs = look();
            if (!inputs.equals(sent) && (inputs.equals(before) || ++looksSinceChange > MAX_LOOKS_TO_SETTLE)) {
                return;
            }
        }
    }

    private Map<String, Set<String>> idsByFolder() {
        Map<String, Set<String>> ids = new HashMap<>();
        for (Input input : inputs) {
            if (input instanceof Input.File file && file.format() == Format.DOCUMENT && file.folder() != null) {
                ids.computeIfAbsent(requireNonNull(marks.get(file.folder())), mark -> new LinkedHashSet<>())
                        .add(settings.prefix() + file.name());
            }
        }
        return ids;
    }

    private List<Input> look() {
        return Inputs.in(paths, settings.reading().tables(), settings.skipsPictures());
    }
}
