package dev.lastro.cli.evaluation;

import dev.lastro.cli.ingest.TextFile;
import dev.lastro.cli.terminal.CliException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A data set in BEIR's layout: {@code corpus.jsonl}, {@code queries.jsonl}, and {@code qrels.tsv} or {@code qrels/test.tsv}. */
public record BeirFolder(Path folder) {

    private static final Pattern GRADE = Pattern.compile("[+-]?\\d{1,6}([.,]0+)?");

    public Path corpus() {
        return existing("corpus.jsonl");
    }

    /** Each document's title and text, by its id. */
    public Map<String, String> documents() {
        Map<String, String> documents = new LinkedHashMap<>();
        for (TextFile.Line line : TextFile.lines(corpus())) {
            JsonNode document = line.object();
            documents.put(
                    idOf(document),
                    document.path("title").asString("") + "\n"
                            + document.path("text").asString(""));
        }
        return documents;
    }

    /** Those that have a relevant document, in the order of the judgements. */
    public List<JudgedQuestion> questions() {
        Map<String, String> texts = queries();
        List<JudgedQuestion> questions = new ArrayList<>();
        judgements().forEach((id, grades) -> {
            String text = texts.get(id);
            if (text == null) {
                throw new CliException("The judgements name the query " + id + ", which queries.jsonl does not have.");
            }
            if (grades.values().stream().anyMatch(grade -> grade > 0)) {
                questions.add(new JudgedQuestion(text, grades));
            }
        });
        if (questions.isEmpty()) {
            throw new CliException("No query in " + folder + " has a relevant document.");
        }
        return questions;
    }

    private Map<String, String> queries() {
        Map<String, String> texts = new HashMap<>();
        for (TextFile.Line line : TextFile.lines(existing("queries.jsonl"))) {
            JsonNode query = line.object();
            String id = idOf(query);
            String text = query.path("text").asString("");
            if (id.isEmpty() || text.isBlank()) {
                throw line.fault("a query needs an \"_id\" and a \"text\"");
            }
            texts.put(id, text);
        }
        return texts;
    }

    private Map<String, Map<String, Integer>> judgements() {
        Path file = Files.exists(folder.resolve("qrels/test.tsv"))
                ? folder.resolve("qrels/test.tsv")
                : existing("qrels.tsv");
        Map<String, Map<String, Integer>> byQuery = new LinkedHashMap<>();
        List<TextFile.Line> lines = TextFile.lines(file);
        for (TextFile.Line line : lines) {
            List<String> cells = Stream.of(line.text().strip().split("\t"))
                    .map(cell -> cell.strip().replaceAll("^\"(.*)\"$", "$1"))
                    .toList();
            if (cells.size() == 3 && GRADE.matcher(cells.get(2)).matches()) {
                int grade = Integer.parseInt(cells.get(2).split("[.,]", -1)[0]);
                byQuery.computeIfAbsent(cells.get(0), id -> new HashMap<>()).put(cells.get(1), grade);
            } else if (!line.equals(lines.getFirst()) || cells.size() != 3) {
                throw line.fault("expected a query's id, a document's id and a whole number, separated by tabs");
            }
        }
        return byQuery;
    }

    private static String idOf(JsonNode line) {
        return line.path(line.has("_id") ? "_id" : "id").asString("");
    }

    private Path existing(String name) {
        Path file = folder.resolve(name);
        if (!Files.isRegularFile(file)) {
            throw CliException.misuse(
                    folder + " has no " + name + ". A BEIR folder has corpus.jsonl, queries.jsonl and qrels.tsv.");
        }
        return file;
    }

    /** A question, with the grade of each document that was judged for it. */
    public record JudgedQuestion(String text, Map<String, Integer> grades) {}
}
