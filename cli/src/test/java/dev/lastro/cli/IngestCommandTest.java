package dev.lastro.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.cli.StubServer.Call;
import dev.lastro.cli.StubServer.Reply;
import dev.lastro.cli.StubServer.Result;
import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IngestCommandTest {

    @AutoClose
    private final StubServer server = new StubServer();

    private final StubIntake intake = new StubIntake();

    @TempDir
    Path folder;

    @BeforeEach
    void serveIntake() {
        server.answer(intake);
    }

    @Test
    void aFolderIsSentByRelativePathAndWhatIsSkippedIsNamed() throws IOException {
        write("faq/returns policy.md", "Intro\n\n## Returns ##\nThirty days.");
        write("notes.TXT", "same");
        for (String skipped : List.of(".git/config.md", "~$draft.md", "notes.md~", "song.mp3")) {
            write(skipped, "x");
        }
        Files.createSymbolicLink(folder.resolve("loop"), folder);

        Result result = server.run("ingest", folder.toString(), "--prefix", "kb/", "--groups", "hr,legal");

        assertThat(result.exit()).isZero();
        assertThat(intake.field("id")).containsExactly("kb/faq/returns policy.md", "kb/notes.TXT");
        assertThat(intake.accepted.getFirst().path("groups")).hasToString("[\"hr\",\"legal\"]");
        assertThat(result.out()).contains("1 indexed, 1 unchanged, 0 failed, 5 skipped", "2 embedded, 1 reused");
        assertThat(result.err())
                .contains(".git: hidden", "~$draft.md: an editor's", "song.mp3: not a document", "loop: a symbolic");
        assertThat(server.calls).extracting(Call::target).contains("/v1/collections/default/documents");
    }

    @Test
    void aSecondFileWithTheSameIdFailsAloneAndOverwritesNothing() throws IOException {
        Result result = server.run("ingest", write("a/README", "first"), write("b/README", "second"));

        assertThat(result.exit()).isOne();
        assertThat(intake.accepted).map(StubIntake::words).containsExactly("first");
        assertThat(result.err()).contains("has the same id");
    }

    @Test
    void jsonLinesFromOtherToolsAreAdaptedAndABadLineFailsAloneWithItsNumber() throws IOException {
        String file = write("corpus.jsonl", """
                {"_id": 12345678901234567890, "text": "a", "metadata": {"k": 1}, "year": 2024}

                {"id": "broken", "text":
                {"_id": {"$oid": "65f"}, "text": "b", "groups": ["own"]}
                {"id": "leak", "text": "c", "group": "hr"}
                {"id": "v", "text": "d", "version": -1}
                {"id": "p", "text": "poison"}
                {"text": "nameless"}
                {"id": "gone", "delete": true}""");

        Result result = server.run("--json", "ingest", file, "--groups", "all");

        assertThat(result.exit()).isOne();
        assertThat(intake.field("id")).containsExactly("12345678901234567890", "65f", "p", "gone");
        assertThat(intake.accepted.getFirst().path("metadata")).hasToString("{\"k\":1,\"year\":2024}");
        assertThat(intake.accepted.get(1).path("groups")).hasToString("[\"own\"]");
        assertThat(JsonTrees.parse(result.out()).findValuesAsString("source"))
                .containsExactlyInAnyOrder(file + ":3", file + ":5", file + ":6", file + ":7", file + ":8");
        assertThat(result.err())
                .contains(":3: not valid JSON", ":7 (id p): The model refused it", "\"year\" is kept as metadata");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16LE,false", "UTF-16BE,true", "UTF-16BE,false", "windows-1252,false"
    })
    void commonEncodingsAreRecognised(Charset charset, boolean marked) throws IOException {
        String mark = marked ? "\uFEFF" : "";
        String text = "Devolução “grátis” em 30 dias";
        Files.writeString(folder.resolve("a.json"), mark + "[" + line("a", text) + "]", charset);
        Files.writeString(folder.resolve("a.csv"), mark + "id;text\r\n1;" + text, charset);
        Files.writeString(
                folder.resolve("b.jsonl"), mark + line("b", text).replace("\n", "\r\n\r\n") + line("c", text), charset);

        assertThat(server.run("ingest", folder.toString(), "--records").exit()).isZero();

        assertThat(intake.field("text")).containsExactly(text, text, text, text);
    }

    @Test
    void aFewWindowsRecordsAreNotTakenForAnotherScript() throws IOException {
        String text = "Qual é o prazo máximo para a conclusão do curso?";
        Files.writeString(
                folder.resolve("a.jsonl"), line("a", text) + line("b", text), Charset.forName("windows-1252"));

        server.run("ingest", folder.toString());

        assertThat(intake.field("text")).containsExactly(text, text);
    }

    @Test
    void oneWindowsLineDoesNotGarbleTheUtf8Ones() throws IOException {
        String text = "A política de devolução não é válida.";
        Path file = Files.writeString(folder.resolve("a.jsonl"), line("a", text) + line("b", text));
        Files.writeString(file, line("c", text), Charset.forName("windows-1252"), StandardOpenOption.APPEND);

        assertThat(server.run("ingest", file.toString()).err()).contains("a.jsonl:3", "[undecodable]");

        assertThat(intake.field("text")).startsWith(text, text);
    }

    @Test
    void aTableIsReadAsASpreadsheetSavedItAndEachBadRowIsNamedByItsLine() throws IOException {
        String file = write("export.csv", """
                Help centre, March;;;;

                 Code ;Question;ANSWER;Year;Groups
                007;Refunds?;"Two
                lines; one ""cell""\";2024.0;a,b
                ;;;;
                8;Why;an unquoted; separator;2024;a
                1,23E+11;Why;Because;2024;a
                x9;Why;Because;2024;
                10;Why;"never closed;2024;a
                """);

        Result result =
                server.run("ingest", file, "--id-column=code", "--title-column=question", "--text-column=answer");

        assertThat(intake.accepted).containsExactly(JsonTrees.parse("""
                {"id": "007", "title": "Refunds?", "text": "Two\\nlines; one \\"cell\\"",
                 "groups": ["a", "b"], "metadata": {"year": 2024}}"""));
        assertThat(result.err())
                .contains(":7: it has 6 cells", ":8: the id 1,23E+11", ":9 (id x9): \"groups\"", ":10: a quoted cell");
        assertThat(server.run("ingest", file, "--records").err())
                .contains("no column \"id\"", "code, question, answer");
    }

    @Test
    void aJsonArrayIsReadUpToWhereItBreaks() throws IOException {
        String file = write("export.json", """
                [
                  {"ID": 1.0, "Title": 1984,
                   "Text": "a"},
                  [],
                  {"id": 2, "text": "b"},
                  {"id": 3, "text" "c"}
                ]""");

        Result result = server.run("ingest", file);

        assertThat(intake.field("id")).containsExactly("1", "2");
        assertThat(intake.field("title")).containsExactly("1984", "");
        assertThat(result.err()).contains(":4: a record must be", ":6: not valid JSON");
    }

    @Test
    void aFullLaneIsWaitedOutAndLinesOfOneIdKeepTheirOrder() throws IOException {
        List<Long> attempts = new CopyOnWriteArrayList<>();
        intake.laneIsFullFor = line ->
                line.path("text").asString().equals("old") && attempts.add(System.nanoTime()) && attempts.size() == 1;

        Result result =
                server.run("ingest", write("a.jsonl", line("a", "old") + line("b", "other") + line("a", "new")));

        assertThat(result.exit()).isZero();
        assertThat(intake.field("text")).containsExactly("other", "old", "new");
        assertThat(Duration.ofNanos(attempts.get(1) - attempts.get(0))).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
        assertThat(result.err()).contains("The lane is full");
    }

    @Test
    void aLargeLoadIsSentToTheBulkLaneWithoutWaitingForOutcomes() throws IOException {
        intake.workersRun = false;
        server.answer(call -> {
            intake.workersRun = intake.accepted.size() == 1_205;
            return intake.apply(call);
        });

        Result result = server.run("ingest", write("a.jsonl", lines(1_205)));

        assertThat(result.out()).contains("1,205 indexed");
        assertThat(server.calls)
                .extracting(Call::target)
                .filteredOn(target -> target.contains("/documents") && !target.contains("prefix="))
                .allMatch(target -> target.endsWith("?lane=bulk"));
    }

    @Test
    void passingFailuresAreRetriedAndAnOversizeBatchIsSplit() throws IOException {
        server.answer(call -> {
            if (call.method().equals("POST")
                    && server.calls.stream()
                                    .filter(any -> any.method().equals("POST"))
                                    .count()
                            == 1) {
                return Reply.problem(503, "overloaded", "Busy");
            }
            return call.body().contains("huge") ? Reply.problem(413, "too_large", "Too large") : intake.apply(call);
        });

        Result result = server.run("ingest", write("a.jsonl", line("a", "x") + line("b", "huge") + line("c", "x")));

        assertThat(intake.field("id")).containsExactly("a", "c");
        assertThat(result.out()).contains("2 indexed, 0 unchanged, 1 failed");
    }

    @Test
    void withoutWorkersItGivesUpAndSaysWhatIsQueued() throws IOException {
        intake.workersRun = false;
        String file = write("a.jsonl", lines(2));

        Result waited = server.run("ingest", file, "--timeout", "0s");

        assertThat(waited.exit()).isOne();
        assertThat(waited.out()).contains("2 queued");
        assertThat(waited.err()).contains("lastro status", "--timeout");
        assertThat(server.run("ingest", file, "--no-wait").exit()).isZero();
    }

    @Test
    void aMissingPathSendsNothingAndAnEmptyFolderIsNoSuccess() throws IOException {
        assertThat(server.run("ingest", folder.toString()).exit()).isOne();
        assertThat(server.run(
                                "ingest",
                                write("a.md", "x"),
                                folder.resolve("typo").toString())
                        .exit())
                .isEqualTo(2);
        assertThat(server.run("ingest", folder.toString(), "--groups", ",").exit())
                .isEqualTo(2);
        assertThat(server.calls).isEmpty();
    }

    @Test
    void aTerminalGetsAProgressBarThatIsErasedAtTheEnd() throws IOException {
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(new StringWriter()), new PrintWriter(err), null, true);

        Cli.run(server.env, InputStream.nullInputStream(), terminal, "ingest", write("a.jsonl", lines(2)));

        assertThat(err.toString()).contains("0%  0 done, 1 queued").endsWith("\r\033[K");
    }

    private String write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content).toString();
    }

    private static String line(String id, String text) {
        return JsonTrees.object().put("id", id).put("text", text) + "\n";
    }

    private static String lines(int count) {
        return IntStream.range(0, count).mapToObj(i -> line("d" + i, "x")).collect(Collectors.joining());
    }
}
