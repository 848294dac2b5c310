package dev.lastro.bench.corpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;

/** The folder given as {@code --data}: docs/benchmarks.md says what it holds. */
public record DataFolder(Path path) {

    public List<Text> abstracts() {
        return corpus("scifact");
    }

    public List<Text> corpus(String set) {
        return read(
                set + "/corpus.jsonl",
                line -> new Text(text(line, "_id"), line.path("title").asString(""), text(line, "text")));
    }

    public List<JudgedQuery> queries(String set) {
        Map<String, String> documents = new HashMap<>();
        rows(set + "/qrels.tsv").forEach(row -> documents.putIfAbsent(row[0], row[1]));
        return read(
                set + "/queries.jsonl",
                line -> new JudgedQuery(
                        text(line, "_id"),
                        text(line, "text"),
                        documents.getOrDefault(text(line, "_id"), ""),
                        texts(line.path("answers"))));
    }

    /** Portuguese questions about the Brazilian coast, which none of the corpora answers. */
    public List<JudgedQuery> pira() {
        return rows("pairs-pira/pairs.tsv").stream()
                .skip(1)
                .map(row -> new JudgedQuery("", row[0], "", List.of()))
                .distinct()
                .toList();
    }

    public List<LabelledAnswer> grounding(String set) {
        return read(
                "grounding/" + set + ".jsonl",
                line -> new LabelledAnswer(
                        text(line, "question"),
                        texts(line.required("passages")),
                        text(line, "answer"),
                        line.required("supported").asBoolean()));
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

    /** The PDFs of the ICDAR 2013 table competition, each beside its ground truth. */
    public List<Path> icdarFiles() {
        return filesIn("icdar2013-dataset").stream()
                .filter(file -> file.toString().endsWith(".pdf"))
                .toList();
    }

    public List<JsonNode> olmocrChecks() {
        return read("olmocr/dataset.jsonl", line -> line);
    }

    public Path olmocrFile(String name) {
        return path.resolve("olmocr/pdfs").resolve(name);
    }

    public List<JsonNode> personalData() {
        return read("pii/pii.jsonl", line -> line);
    }

    public List<Path> filesIn(String folder) {
        try (Stream<Path> files = Files.walk(path.resolve(folder), FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + path.resolve(folder) + "; docs/benchmarks.md says what --data holds", e);
        }
    }

    private List<String[]> rows(String name) {
        Path file = path.resolve(name);
        try (Stream<String> lines = Files.lines(file)) {
            return lines.map(line -> line.split("\t", -1))
                    .filter(row -> row.length > 1)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalArgumentException(
                    "Cannot read " + file + "; docs/benchmarks.md says what --data holds", e);
        }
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

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    private static String text(JsonNode line, String field) {
        return line.required(field).asString();
    }
}
