package dev.lastro.cli.ingest;

import static dev.lastro.protocol.InvalidWriteException.INVALID;
import static dev.lastro.protocol.InvalidWriteException.TOO_LARGE;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads records from JSON, holding one at a time. */
final class JsonRecords {

    private JsonRecords() {}

    /** A record on each line. A line that is broken fails alone. */
    static void readLines(LineReader lines, RecordSink sink, Runnable betweenLines) throws IOException {
        for (LineReader.Numbered line = lines.next(); line != null; line = lines.next()) {
            String text = line.text();
            if (text == null) {
                sink.fault(line.number(), TOO_LARGE, DocumentDispatcher.TOO_LARGE);
            } else if (PipedText.hadMalformedBytes(text)) {
                sink.fault(line.number(), INVALID, "it is not UTF-8; name the encoding of a pipe with --encoding");
            } else if (!text.replace('\u001A', ' ').isBlank()) {
                try {
                    offer(JsonTrees.parse(text), line.number(), line.length(), sink);
                } catch (JacksonException e) {
                    sink.fault(line.number(), INVALID, explain(e) + "; each line must be one whole object");
                }
            }
            betweenLines.run();
        }
    }

    /** An array of records, or records one after another, laid out in any way. Nothing past broken JSON can be read. */
    static void readValues(Reader in, RecordSink sink) {
        try (JsonParser parser = JsonTrees.parser(in)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean outerBracket = token == JsonToken.END_ARRAY
                        || (token == JsonToken.START_ARRAY
                                && parser.streamReadContext().getParent().inRoot());
                if (!outerBracket) {
                    long line = parser.currentTokenLocation().getLineNr();
                    long start = parser.currentTokenLocation().getCharOffset();
                    JsonNode value = JsonTrees.nextValue(parser);
                    offer(value, line, parser.currentLocation().getCharOffset() - start, sink);
                }
            }
        } catch (JacksonException e) {
            long line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            sink.fault(line, INVALID, explain(e) + "; the rest of the file was not read");
        }
    }

    private static void offer(JsonNode value, long line, long bytes, RecordSink sink) {
        if (!(value instanceof ObjectNode record)) {
            sink.fault(line, INVALID, "a record must be a JSON object");
            return;
        }
        List<String> names = List.copyOf(record.propertyNames());
        if (names.size() == 1 && record.path(names.getFirst()).path(0).isObject()) {
            record.path(names.getFirst()).forEach(wrapped -> offer(wrapped, line, 0, sink));
        } else {
            sink.record(line, bytes, record);
        }
    }

    /** The parser's own message may quote the record. */
    private static String explain(JacksonException e) {
        boolean repeated = String.valueOf(e.getOriginalMessage()).startsWith("Duplicate");
        String place =
                e.getLocation() == null ? "" : " at column " + e.getLocation().getColumnNr();
        return (repeated ? "a field is repeated" : "not valid JSON") + place;
    }
}
