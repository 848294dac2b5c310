package dev.lastro.acceptance;

import static org.awaitility.Awaitility.await;

import dev.lastro.testing.servers.Jvm;
import dev.lastro.testing.servers.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Java program in a process of its own that serves HTTP on loopback. Its output is in {@code target/logs}. */
final class Program implements AutoCloseable {

    static final Path ROOT = Path.of(System.getProperty("lastro.root"));
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final List<String> command = new ArrayList<>(List.of(
            Jvm.EXECUTABLE,
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED"));
    private final int port = Ports.free();
    private final Path log;
    private final String probe;
    private volatile Process process;

    Program(String name, String probe, List<String> launch, Map<String, String> settings) {
        this.log = Path.of("target", "logs", name + "-" + port + ".log");
        this.probe = probe;
        command.addAll(launch);
        command.addAll(List.of("--server.address=127.0.0.1", "--server.port=" + port));
        settings.forEach((key, value) -> command.add("--" + key + "=" + value));
    }

    Program start() {
        try {
            Files.createDirectories(log.getParent());
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
            // A developer's shell may point at the local stack.
            builder.environment().keySet().removeIf(name -> name.startsWith("SPRING_"));
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    Program awaitReady() {
        await().atMost(PATIENCE)
                .failFast("it ended; see " + log, () -> !process.isAlive())
                .ignoreExceptions()
                .until(() -> {
                    HttpResponse<String> reply = send("GET", probe, "");
                    return reply.statusCode() == 200 && !reply.body().contains("\"down\"");
                });
        return this;
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    HttpResponse<String> send(String method, String path, String json) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url() + path))
                        .method(method, HttpRequest.BodyPublishers.ofString(json))
                        .header("Content-Type", "application/json")
                        .timeout(PATIENCE)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
