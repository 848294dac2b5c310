package dev.lastro.server.answers;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.lastro.models.gguf.SmolLm;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** llama.cpp's server with SmolLM2-135M-Instruct, on loopback. */
final class LlamaServer implements AutoCloseable {

    private final Process process;
    private final Client http;

    LlamaServer(int port, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                requireNonNull(System.getenv("LASTRO_TEST_LLAMA"), "./lastro test sets LASTRO_TEST_LLAMA"),
                "--model",
                SmolLm.SMALLEST.gguf(ChatModels.CACHE, (bytes, total) -> {}).toString()));
        command.addAll(List.of("--host", "127.0.0.1", "--port", String.valueOf(port), "--parallel", "1"));
        command.addAll(List.of("--cache-ram", "0", "--no-cache-prompt", "--no-webui", "--slots"));
        command.addAll(List.of(options));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "llama-server.log").toFile())
                .start();
        http = new Client("http://127.0.0.1:" + port, null, "", Map.of());
        try {
            await().ignoreExceptions().untilAsserted(() -> http.get("/health").expect(200));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    boolean isWriting() {
        Reply slots = http.get("/slots").expect(200);
        return slots.body().matches(".*\"n_decoded\":[1-9].*");
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
