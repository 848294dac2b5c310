package dev.lastro.cli.ingest;

import dev.lastro.cli.terminal.CliException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Reads a JSONL, JSON or CSV file whole, for commands that must check every record before they send any. */
public final class RecordReader implements RecordSink {

    /** A record, with its place for error messages. */
    public record Numbered(long line, ObjectNode fields) {}

    private final List<Numbered> records = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    private RecordReader() {}

    /** A CSV file's header is the row that has one of these columns, tried in turn. */
    public static List<Numbered> read(Path file, String... keyColumns) {
        Format format = Format.of(String.valueOf(file.getFileName()), true)
                .filter(named -> named != Format.DOCUMENT)
                .orElse(Format.CSV);
        List<String> firstFaults = List.of();
        for (String key : keyColumns) {
            RecordReader reader = new RecordReader();
            try (InputStream in = Files.newInputStream(file)) {
                new RecordFile(in, /* isPipe= */ !Files.isRegularFile(file))
                        .read(
                                format,
                                new IngestSettings.Reading(true, new Columns(key, List.of(), "title"), null),
                                reader,
                                more -> {});
            } catch (IOException e) {
                throw TextFile.unreadable(file, e);
            }
            if (reader.faults.isEmpty()) {
                return reader.records;
            }
            if (firstFaults.isEmpty() || !reader.records.isEmpty()) {
                firstFaults = reader.faults;
            }
        }
        throw new CliException(file + ", " + firstFaults.getFirst() + ". Nothing was loaded.");
    }

    @Override
    public void record(long line, long bytes, ObjectNode record) {
        records.add(new Numbered(line, record));
    }

    /** The readers' advice about ingest's options does not apply here. */
    @Override
    public void fault(long line, String code, String cause) {
        faults.add("line " + line + ": " + cause.replaceFirst("[;.,][^;.,]*--\\w[^;]*$", ""));
    }
}
