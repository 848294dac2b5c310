package dev.lastro.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.text.decoding.TextDecoder;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads each input and hands its documents on. What cannot be read fails alone. */
final class DocumentReader {

    private static final int MAX_BATCHED_FILE_BYTES = 1 << 20;
    private static final char UNDECODABLE = '\uFFFD';

    private final IngestSettings settings;
    private final Map<Path, String> marks;
    private final InputStream standardInput;
    private final Destination destination;
    private final DocumentDispatcher dispatch;
    private final Summary summary;
    private final Map<String, Path> filesByName = new HashMap<>();

    /** @param marks by the folders that were given */
    DocumentReader(
            IngestSettings settings,
            Map<Path, String> marks,
            InputStream standardInput,
            Destination destination,
            Safeguards safeguards,
            Summary summary) {
        this.settings = settings;
        this.marks = marks;
        this.standardInput = standardInput;
        this.destination = destination;
        this.dispatch = new DocumentDispatcher(destination, settings.groups(), safeguards, summary);
        this.summary = summary;
    }

    Inventory.Entry read(Input input) {
        Inventory.Entry found = new Inventory.Entry();
        try {
            switch (input) {
                case Input.File file when file.format() == Format.DOCUMENT -> readDocument(file, found);
                case Input.File file -> readRecords(file, found);
                case Input.Pipe pipe -> readPipe(pipe.path(), found);
                case Input.Skipped skipped -> summary.skipped(skipped.path(), skipped.reason());
                case Input.Unreadable unreadable -> fail(unreadable, found);
            }
        } catch (IOException e) {
            found.unreadable = true;
            fail(Input.Unreadable.of(input.path(), e), found);
        }
        return found;
    }

    private void fail(Input.Unreadable input, Inventory.Entry found) {
        found.whole = false;
        summary.failed(new RecordOrigin(input.path().toString(), null, 0), "unreadable", input.reason());
    }

    private void readDocument(Input.File file, Inventory.Entry found) throws IOException {
        String id = settings.prefix() + file.name();
        RecordOrigin origin = new RecordOrigin(
                file.path().toString(),
                id,
                file.size(),
                /* mayLackText= */ file.folder() != null && Format.isPicture(file.name()));
        Path earlier = filesByName.putIfAbsent(file.name(), file.path());
        Charset encoding = settings.reading().encoding();
        found.ids.add(id);
        found.passedOver = Format.of(file.name(), true).equals(Optional.of(Format.CSV));
        if (file.name().indexOf(UNDECODABLE) >= 0) {
            found.whole = false;
            summary.failed(
                    origin, "invalid", "its name cannot be read in this locale; rename it, or set LC_ALL=C.UTF-8");
        } else if (earlier != null && Files.isSameFile(earlier, file.path())) {
            summary.skipped(file.path(), "given twice");
        } else if (earlier != null) {
            summary.failed(origin, "duplicate_id", earlier + " has the same id; ingest each with its own --prefix");
        } else if (encoding != null
                && Format.isText(file.name())
                && file.size() <= DocumentDispatcher.MAX_DOCUMENT_BYTES) {
            send(origin, file, withMarkInUtf8(file.path(), encoding));
        } else if (file.size() > MAX_BATCHED_FILE_BYTES) {
            dispatch.upload(origin, file.path(), markOf(file));
        } else {
            send(origin, file, Files.readAllBytes(file.path()));
        }
    }

    private void send(RecordOrigin origin, Input.File file, byte[] bytes) {
        dispatch.send(origin, JsonTrees.object().put("file", Base64.getEncoder().encodeToString(bytes)), markOf(file));
    }

    /** A write has no field for an encoding. The byte order mark overrules what a page says of itself. */
    private static byte[] withMarkInUtf8(Path file, Charset encoding) throws IOException {
        try (Reader text = TextDecoder.openAs(Files.newInputStream(file), encoding)) {
            return ("\uFEFF" + IOUtils.toString(text)).getBytes(UTF_8);
        }
    }

    private void readRecords(Input.File file, Inventory.Entry found) throws IOException {
        try (InputStream in = Files.newInputStream(file.path())) {
            RecordFile source = new RecordFile(in, /* isPipe= */ false);
            // Folders are full of JSON that is some program's settings.
            if (file.folder() != null && file.format() == Format.JSON && !source.isArray() && file.size() > 0) {
                found.passedOver = true;
                summary.skipped(file.path(), "not an array of records");
            } else {
                RecordSink sink = sink(file.path().toString(), markOf(file), found);
                source.read(file.format(), settings.reading(), sink, moreInput -> {});
            }
        }
    }

    private void readPipe(Path path, Inventory.Entry found) throws IOException {
        boolean standard = path.equals(Inputs.STANDARD_INPUT);
        Format format = settings.reading().tables() ? Format.CSV : Format.JSON_LINES;
        RecordSink sink = sink(standard ? "stdin" : path.toString(), null, found);
        // Unlike the streams of Files, a FileInputStream can tell whether a pipe has more.
        try (InputStream in = standard ? standardInput : new FileInputStream(path.toFile())) {
            new RecordFile(in, /* isPipe= */ true).read(format, settings.reading(), sink, destination::catchUpUntil);
        }
    }

    private RecordSink sink(String name, @Nullable String folderMark, Inventory.Entry found) {
        String mark = folderMark == null ? null : FolderMark.ofRecords(folderMark);
        return new RecordFeed(name, mark, found, settings, dispatch, summary);
    }

    private @Nullable String markOf(Input.File file) {
        return file.folder() == null ? null : marks.get(file.folder());
    }
}
