package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.evaluation.BeirFolder;
import dev.lastro.cli.evaluation.Judged;
import dev.lastro.cli.ingest.TextFile;
import dev.lastro.cli.terminal.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "golden", description = "Keep the questions that a switch must not answer worse.")
final class GoldenCommand implements Runnable {

    private final Session session;

    GoldenCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the golden questions.")
    void list() {
        JsonNode golden = session.admin().call(Request.get(path()));
        if (golden.path("questions").isEmpty()) {
            session.show(golden, "There are no golden questions. A switch checks completeness and sampled passages.");
        } else {
            session.show(
                    golden,
                    () -> Table.print(session.terminal(), golden.path("questions"), "question", "tenant", "expected"));
        }
    }

    @Command(description = "Replace the golden questions.")
    void load(
            @Parameters(
                            paramLabel = "PATH",
                            description = "JSONL of question and expected (document ids), or a BEIR folder.")
                    Path source,
            @Option(names = "--tolerance", paramLabel = "DROP", description = "How far nDCG@10 may fall (0.02).")
                    @Nullable
                    Double tolerance) {
        ObjectNode golden = JsonTrees.object();
        JsonTrees.putIfGiven(golden, "tolerance", tolerance);
        List<ObjectNode> questions = Files.isDirectory(source)
                ? new BeirFolder(source)
                        .questions().stream().map(GoldenCommand::question).toList()
                : TextFile.lines(source).stream().map(TextFile.Line::object).toList();
        if (questions.isEmpty()) {
            throw new CliException(source + " has no questions. To remove them all, use `lastro golden clear`.");
        }
        questions.forEach(question ->
                question.putIfAbsent("tenant", question.stringNode(requireNonNullElse(session.tenant, "default"))));
        golden.putArray("questions").addAll(questions);
        session.show(
                session.admin().call(Request.put(path(), golden)), "Stored " + questions.size() + " golden questions.");
    }

    @Command(description = "Remove the golden questions.")
    void clear() {
        ObjectNode none = JsonTrees.object();
        none.putArray("questions");
        session.show(session.admin().call(Request.put(path(), none)), "Removed the golden questions.");
    }

    private static ObjectNode question(Judged judged) {
        ObjectNode question = JsonTrees.object().put("question", judged.text());
        JsonTrees.putIfGiven(
                question,
                "expected",
                judged.grades().entrySet().stream()
                        .filter(grade -> grade.getValue() > 0)
                        .map(Map.Entry::getKey)
                        .toList());
        return question;
    }

    private String path() {
        return session.collectionPath() + "/golden";
    }
}
