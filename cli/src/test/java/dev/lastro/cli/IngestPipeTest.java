package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.cli.StubServer.Result;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IngestPipeTest {

    @AutoClose
    private final StubServer server = new StubServer();

    private final StubIntake intake = new StubIntake();

    @BeforeEach
    void serveIntake() {
        server.answer(intake);
    }

    @Test
    void aSlowPipesLinesAreSentBeforeItEnds() throws IOException {
        PipedOutputStream writer = new PipedOutputStream();
        PipedInputStream in = new PipedInputStream(writer);
        CompletableFuture<Result> run = CompletableFuture.supplyAsync(() -> server.run(in, "ingest", "-"));

        try (writer) {
            writer.write(line("a", "x").getBytes(UTF_8));
            writer.flush();
            await().atMost(Duration.ofMinutes(1)).until(() -> intake.accepted.size() == 1);
            writer.write("oops\n".getBytes(UTF_8));
        }

        assertThat(run.join().err()).contains("stdin:2: not valid JSON");
    }

    @Test
    void onlyTheLineWhoseBytesAreNotUtf8Fails() {
        byte[] valid = line("a", "5 \uFFFD g \uD800\uDC00").getBytes(UTF_8);

        Result result = ingest(ArrayUtils.addAll(line("b", "ação").getBytes(ISO_8859_1), valid));

        assertThat(intake.field("text")).containsExactly("5 \uFFFD g \uD800\uDC00");
        assertThat(result.err()).contains("stdin:1: it is not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkNamesTheEncoding(String encoding) {
        Result result = ingest(("\uFEFF" + line("a", "ação")).getBytes(Charset.forName(encoding)));

        assertThat(result.exit()).isZero();
        assertThat(intake.field("text")).containsExactly("ação");
    }

    private Result ingest(byte[] piped) {
        return server.run(new ByteArrayInputStream(piped), "ingest", "-");
    }

    private static String line(String id, String text) {
        return "{\"id\":\"%s\",\"text\":\"%s\"}\n".formatted(id, text);
    }
}
