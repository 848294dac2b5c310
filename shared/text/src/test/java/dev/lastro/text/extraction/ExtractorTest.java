package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.text.extraction.Extraction.Cause;
import dev.lastro.text.extraction.ocr.ScanReader;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExtractorTest {

    private static final Duration AMPLE = Duration.ofMinutes(2);
    private static final Extractor.Settings SMALL =
            new Extractor.Settings(1, 48 << 20, 64 << 20, Parsing.TESSERACT, null);
    private static final Extractor.Bytes HELLO = out -> out.write("Hello".getBytes(UTF_8));
    private static final ParseRequest TEXT = new ParseRequest("a.txt", false, AMPLE);
    private static final Extraction GREETING = new Extraction.Text("Hello", "a", List.of());

    @Test
    void oneProcessServesUntilAFileHangsItOrFillsItsHeapAndThatFileFailsAlone() throws Exception {
        byte[] endless = Samples.endlessPdf();
        try (Extractor extractor = new Extractor(SMALL, Clock.systemUTC())) {
            assertThat(children()).isEmpty();
            assertThat(extractor.extract(TEXT, HELLO)).isEqualTo(GREETING);
            List<ProcessHandle> first = children();
            assertThat(extractor.extract(TEXT, HELLO)).isEqualTo(GREETING);
            assertThat(children()).hasSize(1).isEqualTo(first);

            ParseRequest brief = new ParseRequest("a.pdf", false, Duration.ofSeconds(2));
            Extraction stopped = await().atMost(AMPLE)
                    .until(
                            () -> extractor.extract(brief, out -> out.write(endless)),
                            result -> !(result instanceof Extraction.Crashed));
            assertThat(stopped).isInstanceOfSatisfying(Extraction.Refused.class, refusal -> {
                assertThat(refusal.cause()).isEqualTo(Cause.UNREADABLE);
                assertThat(refusal.reason()).contains("stopped after 2 s");
            });
            assertThat(children()).isEmpty();

            assertThat(extractor.extract(
                            TEXT, out -> out.write("x".repeat(40 << 20).getBytes(UTF_8))))
                    .isInstanceOfSatisfying(
                            Extraction.Refused.class,
                            refusal -> assertThat(refusal.reason()).contains("memory"));
            assertThat(extractor.extract(TEXT, HELLO)).isEqualTo(GREETING);
        }
        assertThat(children()).isEmpty();
    }

    @Test
    void aTimeoutIsFinalOnlyIfTheParserGotToWork() {
        assertThat(ParserProcess.timedOut(AMPLE, Duration.ofSeconds(3))).isInstanceOf(Extraction.Crashed.class);
        assertThat(ParserProcess.timedOut(AMPLE, Duration.ofSeconds(30))).isInstanceOf(Extraction.Refused.class);
    }

    @Test
    void aLiveFileHasItsOwnWarmParserWhileBulkFilesWait() throws Exception {
        Semaphore sending = new Semaphore(0);
        Extractor.Bytes slow = out -> {
            sending.acquireUninterruptibly();
            HELLO.writeTo(out);
        };
        try (Extractor extractor = new Extractor(
                        new Extractor.Settings(2, 48 << 20, 64 << 20, Parsing.TESSERACT, null), Clock.systemUTC());
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(extractor.extract(TEXT, HELLO)).isEqualTo(GREETING);
            List<Future<Extraction>> bulk = Stream.of("b/a.txt", "c/a.txt")
                    .map(name ->
                            threads.submit(() -> extractor.extractInBulk(new ParseRequest(name, false, AMPLE), slow)))
                    .toList();
            await().until(sending::hasQueuedThreads);

            assertThat(extractor.extract(TEXT, HELLO)).isEqualTo(GREETING);

            assertThat(children()).hasSize(2);
            sending.release(2);
            for (Future<Extraction> file : bulk) {
                assertThat(file.get()).isEqualTo(GREETING);
            }
        }
    }

    @Test
    void aProcessThatCannotStartIsNotTheFilesFault() throws InterruptedException {
        try (Extractor extractor =
                new Extractor(new Extractor.Settings(1, 1_024, 1_024, Parsing.TESSERACT, null), Clock.systemUTC())) {
            assertThat(extractor.extract(TEXT, HELLO))
                    .isInstanceOfSatisfying(
                            Extraction.Unavailable.class,
                            outage -> assertThat(outage.reason()).contains("heap"));
        }
    }

    @Test
    void aBusyParserExitsAndLeavesNothingWhenItsParentsPipeCloses() throws IOException, InterruptedException {
        Workspace workspace = Workspace.create();
        Files.write(workspace.input(), Samples.endlessPdf());
        Process parser = ParserCommand.of(SMALL, workspace).start();
        try {
            try (DataOutputStream requests = new DataOutputStream(parser.getOutputStream())) {
                ParserProtocol.writeTask(requests, new ParserProtocol.Task(TEXT, ScanReader.Mode.SKIP));
            }

            assertThat(parser.waitFor(AMPLE.toSeconds(), TimeUnit.SECONDS)).isTrue();
            assertThat(parser.exitValue()).isZero();
            assertThat(workspace.folder()).doesNotExist();
        } finally {
            parser.destroyForcibly();
        }
    }

    private static List<ProcessHandle> children() {
        return ProcessHandle.current().children().toList();
    }
}
