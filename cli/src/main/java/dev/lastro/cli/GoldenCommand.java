package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.evaluation.BeirFolder;
import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.ingest.TextFile;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.model.GoldenRequest;
import dev.lastro.client.model.GoldenRequest.GoldenQuestion;
import dev.lastro.client.model.GoldenSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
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
        session.show(
                Table.of(session.collectionAdmin().golden().questions())
                        .column("question", GoldenSet.Question::question)
                        .column("tenant", GoldenSet.Question::tenant)
                        .column("expected", GoldenSet.Question::expected),
                "There are no golden questions. A switch checks completeness and sampled passages.");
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
        List<GoldenQuestion> questions = Files.isDirectory(source)
                ? new BeirFolder(source)
                        .questions().stream().map(this::question).toList()
                : TextFile.lines(source).stream().map(this::question).toList();
        if (questions.isEmpty()) {
            throw new CliException(source + " has no questions. To remove them all, use `lastro golden clear`.");
        }
        session.collectionAdmin().replaceGolden(new GoldenRequest(tolerance, questions));
        session.show("Stored " + questions.size() + " golden questions.");
    }

    @Command(description = "Remove the golden questions.")
    void clear() {
        session.collectionAdmin().replaceGolden(GoldenRequest.of(List.of()));
        session.show("Removed the golden questions.");
    }

    private GoldenQuestion question(BeirFolder.JudgedQuestion judged) {
        List<String> expected = judged.grades().entrySet().stream()
                .filter(grade -> grade.getValue() > 0)
                .map(Map.Entry::getKey)
                .toList();
        return new GoldenQuestion(judged.text(), tenant(), null, expected);
    }

    private GoldenQuestion question(TextFile.Line line) {
        ObjectNode question = line.object();
        question.putIfAbsent("tenant", question.stringNode(tenant()));
        return JsonTrees.as(GoldenQuestion.class, question, line::fault);
    }

    private String tenant() {
        return requireNonNullElse(session.tenant, "default");
    }
}
