package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.text.extraction.Extraction.Cause;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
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
    private static final Extractor.Settings SMALL = new Extractor.Settings(1, 48 << 20, 64 << 20);
    private static final Extractor.Bytes HELLO = out -> out.write("Hello".getBytes(UTF_8));
    private static final Extraction GREETING = new Extraction.Text("Hello", null);

    @Test
    void oneProcessServesUntilAFileHangsItOrFillsItsHeapAndThatFileFailsAlone() throws Exception {
        byte[] endless = Samples.endlessPdf();
        try (Extractor extractor = new Extractor(SMALL)) {
            assertThat(children()).isEmpty();
            assertThat(extractor.extract("a.txt", HELLO, AMPLE)).isEqualTo(GREETING);
            List<ProcessHandle> first = children();
            assertThat(extractor.extract("b.txt", HELLO, AMPLE)).isEqualTo(GREETING);
            assertThat(children()).hasSize(1).isEqualTo(first);

            assertThat(extractor.extract("a.pdf", out -> out.write(endless), Duration.ofSeconds(2)))
                    .isInstanceOfSatisfying(Extraction.Refused.class, refusal -> {
                        assertThat(refusal.cause()).isEqualTo(Cause.UNREADABLE);
                        assertThat(refusal.reason()).contains("stopped after 2 s");
                    });
            assertThat(children()).isEmpty();

            assertThat(extractor.extract(
                            "c.txt", out -> out.write("x".repeat(40 << 20).getBytes(UTF_8)), AMPLE))
                    .isInstanceOfSatisfying(
                            Extraction.Refused.class,
                            refusal -> assertThat(refusal.reason()).contains("memory"));
            assertThat(extractor.extract("d.txt", HELLO, AMPLE)).isEqualTo(GREETING);
        }
        assertThat(children()).isEmpty();
    }

    @Test
    void aLiveFileHasItsOwnWarmParserWhileBulkFilesWait() throws Exception {
        Semaphore sending = new Semaphore(0);
        Extractor.Bytes slow = out -> {
            sending.acquireUninterruptibly();
            HELLO.writeTo(out);
        };
        try (Extractor extractor = new Extractor(new Extractor.Settings(2, 48 << 20, 64 << 20));
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(extractor.extract("a.txt", HELLO, AMPLE)).isEqualTo(GREETING);
            List<Future<Extraction>> bulk = Stream.of("b.txt", "c.txt")
                    .map(name -> threads.submit(() -> extractor.extractInBulk(name, slow, AMPLE)))
                    .toList();
            await().until(sending::hasQueuedThreads);

            assertThat(extractor.extract("d.txt", HELLO, AMPLE)).isEqualTo(GREETING);

            assertThat(children()).hasSize(2);
            sending.release(2);
            for (Future<Extraction> file : bulk) {
                assertThat(file.get()).isEqualTo(GREETING);
            }
        }
    }

    @Test
    void aProcessThatCannotStartIsNotTheFilesFault() throws InterruptedException {
        try (Extractor extractor = new Extractor(new Extractor.Settings(1, 1_024, 1_024))) {
            assertThat(extractor.extract("a.txt", HELLO, AMPLE))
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
                requests.writeUTF("a.pdf");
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
