package dev.lastro.bench.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;

/** The folder given as {@code --data}: {@code scifact/} in the BEIR layout, and {@code edits/edits.jsonl}. */
public record DataFolder(Path path) {

    public List<Text> abstracts() {
        return read(
                "scifact/corpus.jsonl", line -> new Text(text(line, "_id"), text(line, "title"), text(line, "text")));
    }

    public List<String> claims() {
        return read("scifact/queries.jsonl", line -> text(line, "text"));
    }

    /**
     * The edited files, on the side {@code before} or {@code after}. Several are revisions of one file, so each has its
     * id as its title, which keeps Lastro from reusing the vectors of one for another.
     */
    public List<Text> edited(String side) {
        return read("edits/edits.jsonl", line -> new Text(text(line, "id"), text(line, "id"), text(line, side)));
    }

    private <T> List<T> read(String name, Function<JsonNode, T> record) {
        Path file = path.resolve(name);
        List<T> records = new ArrayList<>();
        try (MappingIterator<JsonNode> lines =
                JsonMapper.shared().readerFor(JsonNode.class).readValues(Files.newInputStream(file))) {
            lines.forEachRemaining(line -> records.add(record.apply(line)));
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + file + "; docs/benchmarks.md says what --data holds", e);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Record " + (records.size() + 1) + " of " + file + ": " + e.getMessage(), e);
        }
        if (records.isEmpty()) {
            throw new IllegalArgumentException(file + " is empty");
        }
        return records;
    }

    private static String text(JsonNode line, String field) {
        return line.required(field).asString();
    }
}
