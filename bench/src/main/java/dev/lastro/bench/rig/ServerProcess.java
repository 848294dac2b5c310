package dev.lastro.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastro.client.LastroClient;
import dev.lastro.client.LastroException;
import dev.lastro.client.model.Readiness;
import dev.lastro.testing.servers.Jvm;
import dev.lastro.testing.servers.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** One process of the jar, with the launcher's JVM flags. It keeps its ports and its log across restarts. */
public final class ServerProcess {

    private static final List<String> JVM_FLAGS =
            List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");
    private static final Duration START_UP = Duration.ofMinutes(10);

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final ProcessBuilder command;
    private final Path log;
    private final String url;
    private final LastroClient client;
    private final int metricsPort = Ports.free();
    private @Nullable Process process;
    private boolean exiting;

    ServerProcess(
            String jar, String role, List<String> jvmFlags, Map<String, String> settings, String adminKey, Path log) {
        int port = Ports.free();
        Map<String, String> own = new HashMap<>(settings);
        own.putAll(Map.of(
                "server.address",
                "127.0.0.1",
                "server.port",
                String.valueOf(port),
                "management.server.address",
                "127.0.0.1",
                "management.server.port",
                String.valueOf(metricsPort)));
        List<String> words = new ArrayList<>();
        words.add(Jvm.EXECUTABLE);
        words.addAll(JVM_FLAGS);
        words.addAll(jvmFlags);

        words.addAll(List.of("-jar", jar, role));
        this.command = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        command.environment().put("SPRING_APPLICATION_JSON", JsonMapper.shared().writeValueAsString(own));
        command.environment().put("MALLOC_ARENA_MAX", "2");
        this.log = log;
        this.url = "http://127.0.0.1:" + port;
        this.client = client(adminKey).inTenant("bench");
        Runtime.getRuntime().addShutdownHook(new Thread(this::killForGood));
    }

    /** Starts the process again after {@link #kill()}, and does not wait for it. */
    public synchronized void start() {
        if (exiting) {
            throw new IllegalStateException("The run is ending, and would leave the process behind");
        }
        try {
            process = command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns once the process is ready and has reached both servers. */
    public ServerProcess awaitReady() {
        Waiting.until("the process of " + log + " to be ready", START_UP, () -> {
            if (!isAlive()) {
                throw new IllegalStateException("The process ended as it started. See " + log);
            }
            return isReady();
        });
        return this;
    }

    /** The process's HTTP port, as an admin in the tenant {@code bench}. */
    public String url() {
        return url;
    }

    public LastroClient client() {
        return client;
    }

    /** With another key. No client here retries: that would hide the loss of a first try, or a refusal under load. */
    public LastroClient client(String key) {
        return LastroClient.builder(url, key).httpClient(HTTP).maxRetries(0).build();
    }

    public synchronized boolean isAlive() {
        return process != null && process.isAlive();
    }

    /** Ends the process with no chance to clean up. */
    public synchronized void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    public void freeze() {
        run("sh", "-c", "kill -STOP " + pid());
    }

    public void thaw() {
        run("sh", "-c", "kill -CONT " + pid());
    }

    public long residentBytes() {
        return 1024
                * Long.parseLong(
                        run("ps", "-o", "rss=", "-p", String.valueOf(pid())).strip());
    }

    /** The sum of a metric's series whose labels contain the given text, such as {@code lane="bulk"}. */
    public double metric(String name, String labels) {
        return LastroClient.builder("http://127.0.0.1:" + metricsPort)
                .httpClient(HTTP)
                .build()
                .send("GET", "/actuator/prometheus", new byte[0])
                .text()
                .lines()
                .filter(line -> (line.startsWith(name + "{") || line.startsWith(name + " ")) && line.contains(labels))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    public synchronized long pid() {
        return requireNonNull(process).pid();
    }

    private synchronized void killForGood() {
        exiting = true;
        kill();
    }

    private boolean isReady() {
        try {
            Readiness readiness = client.readiness();
            return readiness.ready() && !readiness.dependencies().containsValue("down");
        } catch (LastroException e) {
            return false;
        }
    }

    private static String run(String... words) {
        try {
            Process tool = new ProcessBuilder(words).redirectErrorStream(true).start();
            String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
            if (tool.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", words) + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
