package dev.lastro.producer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.testing.servers.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A MySQL server on loopback, from the program that {@code ./lastro test} installs. */
final class MySql implements AutoCloseable {

    private final int port = Ports.free();
    private final Process server;
    private final AtomicInteger databases = new AtomicInteger();

    MySql(Path folder) throws IOException, InterruptedException {
        assertThat(start(folder, "--initialize-insecure").waitFor()).isZero();
        server = start(
                folder,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=s",
                "--mysqlx=OFF",
                "--skip-log-bin",
                "--innodb-flush-log-at-trx-commit=0");
        await().atMost(TestLanes.PATIENCE).ignoreExceptions().until(() -> {
            DriverManager.getConnection(url(), "root", "").close();
            return true;
        });
    }

    Map<String, String> newDatabase() {
        return Map.of(
                "spring.datasource.url",
                url() + "d" + databases.incrementAndGet() + "?createDatabaseIfNotExist=true",
                "spring.datasource.username",
                "root");
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }

    private String url() {
        return "jdbc:mysql://127.0.0.1:" + port + "/";
    }

    private static Process start(Path folder, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("LASTRO_TEST_MYSQL", "mysqld"),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + folder,
                "--performance-schema=OFF"));
        command.addAll(List.of(options));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "mysql.log").toFile())
                .start();
    }
}
