package dev.lastro.bench.rig;

import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A database, a virtual host and settings, and the processes of the built jar that run on them. */
public final class Installation implements AutoCloseable {

    private final TestDatabase database;
    private final Map<String, String> settings = new ConcurrentHashMap<>();
    private final String adminKey = UUID.randomUUID().toString();
    private final List<ServerProcess> roles = new CopyOnWriteArrayList<>();
    private final Path logs;
    private String jar = System.getProperty("lastro.jar");

    /** An installation on an empty database and virtual host of the shared servers. */
    public Installation() {
        this(
                Servers.shared().postgres().newDatabase(),
                Servers.shared().broker().newVirtualHost().springProperties());
    }

    public Installation(TestDatabase database, Map<String, String> brokerSettings) {
        this.database = database;
        settings.putAll(database.springProperties());
        settings.putAll(brokerSettings);
        settings.put("lastro.admin-key", adminKey);
        try {
            logs = Files.createTempDirectory(
                    Files.createDirectories(Path.of(System.getProperty("lastro.root"), "bench", "target", "logs")),
                    "run-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds settings for the processes that are started from now on. */
    public Installation with(Map<String, String> more) {
        settings.putAll(more);
        return this;
    }

    /** Configures the provider at this address as the embedding model {@code mock}. */
    public Installation withMockModel(String url) {
        return with(Map.of(
                "lastro.models.mock.type", "openai-embedding",
                "lastro.models.mock.url", url,
                "lastro.models.mock.model", "mock"));
    }

    /** Starts a process as {@code api}, {@code worker} or {@code all}, and does not wait for it. */
    public ServerProcess start(String role, String... jvmFlags) {
        ServerProcess process = new ServerProcess(
                System.getProperty("lastro.jar." + role, jar),
                role,
                List.of(jvmFlags),
                settings,
                adminKey,
                logs.resolve(role + "-" + roles.size() + ".log"));
        roles.add(process);
        process.start();
        return process;
    }

    /** Another build, in place of this one. */
    public Installation withJar(Path other) {
        jar = other.toString();
        return this;
    }

    public TestDatabase database() {
        return database;
    }

    /** The settings of the processes, among them {@code spring.rabbitmq.*}. */
    public Map<String, String> settings() {
        return Map.copyOf(settings);
    }

    /** The folder with a log for each process. */
    public Path logs() {
        return logs;
    }

    @Override
    public void close() {
        roles.forEach(ServerProcess::kill);
    }
}
