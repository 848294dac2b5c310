package dev.lastro.cli.ingest;

import static dev.lastro.protocol.InvalidWriteException.INVALID;

import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.text.decoding.TextDecoder;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads a record from each row of a table. */
final class CsvRecords {

    private static final int SAMPLE_CHARACTERS = 64 * 1024;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Only these become numbers: 1.234 and 1,234 each mean two things, and 007 is a code. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,14}");

    /** How a data frame writes the whole numbers of a column that has a gap. */
    private static final Pattern WITH_POINT_ZERO = Pattern.compile("^(0|-?[1-9]\\d{0,14})[.,]0$");

    private static final Pattern ROUNDED_BY_A_SPREADSHEET = Pattern.compile("\\d([.,]\\d+)?[Ee]\\+\\d+");

    private final CsvHeader header;
    private final List<String> ids;
    private final List<String> words;

    private CsvRecords(CsvHeader header, Columns columns) {
        this.header = header;
        this.ids = columns.ids().stream().map(Columns::plain).toList();
        this.words = Stream.concat(columns.texts().stream(), Stream.of(columns.title(), "url", "source"))
                .map(Columns::plain)
                .toList();
    }

    static void read(Reader source, Columns columns, RecordSink sink) throws IOException {
        PushbackReader in = new PushbackReader(source, SAMPLE_CHARACTERS);
        char[] sample = new char[SAMPLE_CHARACTERS];
        String start = new String(sample, 0, IOUtils.read(in, sample));
        in.unread(sample, 0, start.length());
        if (TextDecoder.looksBinary(start)) {
            sink.fault(1, "unsupported", "it is not text; save it as CSV");
            return;
        }
        Optional<CsvHeader> found = CsvHeader.in(start, columns);
        Optional<String> fault =
                found.map(header -> header.fault(columns)).orElse(Optional.of("the file has no header"));
        if (fault.isPresent()) {
            sink.fault(found.map(CsvHeader::line).orElse(1L), INVALID, fault.get());
        } else {
            new CsvRecords(found.orElseThrow(), columns).readRows(in, sink);
        }
    }

    private void readRows(Reader in, RecordSink sink) throws IOException {
        long line = 1;
        try (CSVParser parser = header.format().parse(in)) {
            for (CSVRecord row : parser) {
                if (row.getRecordNumber() > header.row() && holdsData(row)) {
                    offer(row, line, sink);
                }
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw new IOException(e);
            }
            sink.fault(
                    line,
                    INVALID,
                    "a quoted cell is never closed, or has a quote in it that is not doubled; the rest of the file"
                            + " was not read");
        }
    }

    /** Exports that were joined together repeat their header. */
    private boolean holdsData(CSVRecord row) {
        List<String> cells = row.stream().limit(header.names().size()).toList();
        boolean isHeader = Columns.plain(cells.getFirst()).equals(header.names().getFirst())
                && cells.stream().map(Columns::plain).toList().equals(header.names());
        return !isHeader
                && !row.stream().allMatch(cell -> cell.replace('\u001A', ' ').isBlank());
    }

    private void offer(CSVRecord row, long line, RecordSink sink) {
        ObjectNode record;
        try {
            record = record(row);
        } catch (InvalidWriteException e) {
            sink.fault(line, e.code(), String.valueOf(e.getMessage()));
            return;
        }
        sink.record(line, row.stream().mapToInt(cell -> cell.length() + 1).sum(), record);
    }

    private ObjectNode record(CSVRecord row) {
        List<String> names = header.names();
        boolean tooMany = row.stream().skip(names.size()).anyMatch(cell -> !cell.isBlank());
        boolean tooFew = names.stream().skip(row.size()).anyMatch(name -> !name.isEmpty());
        if (tooMany || tooFew) {
            throw new InvalidWriteException("it has " + row.size() + " cells and the header has " + names.size()
                    + "; a cell with a separator or a line break in it needs quotes");
        }
        ObjectNode record = JsonTrees.object();
        for (int i = 0; i < Math.min(row.size(), names.size()); i++) {
            String name = names.get(i).isEmpty() ? "column_" + (i + 1) : names.get(i);
            String cell =
                    row.get(i).replace("\r\n", "\n").replace('\u00A0', ' ').strip();
            // An empty cell of groups is passed on to be refused: left out, it would show the document to everyone.
            if (!cell.isEmpty() || name.equals("groups")) {
                record.set(name, value(name, cell));
            }
        }
        return record;
    }

    private JsonNode value(String name, String cell) {
        if (ids.contains(name) && ROUNDED_BY_A_SPREADSHEET.matcher(cell).matches()) {
            throw new InvalidWriteException(
                    "the id " + cell + " was rounded by a spreadsheet; export that column as text");
        }
        String whole = WITH_POINT_ZERO.matcher(cell).replaceFirst("$1");
        if (ids.contains(name) || words.contains(name)) {
            return NODES.stringNode(ids.contains(name) ? whole : cell);
        }
        return switch (name) {
            case "metadata" -> json(name, cell);
            case "delete" -> json(name, Columns.plain(cell));
            case "groups" -> cell.startsWith("[") ? json(name, cell) : list(cell);
            default ->
                WHOLE_NUMBER.matcher(whole).matches()
                        ? NODES.numberNode(Long.parseLong(whole))
                        : NODES.stringNode(cell);
        };
    }

    private static JsonNode list(String cell) {
        return NODES.arrayNode()
                .addAll(Stream.of(cell.split("[,;]", -1))
                        .map(name -> NODES.stringNode(name.strip()))
                        .toList());
    }

    private static JsonNode json(String name, String cell) {
        try {
            return JsonTrees.parse(cell);
        } catch (JacksonException e) {
            throw new InvalidWriteException("the cell of \"" + name + "\" is not valid JSON");
        }
    }
}
