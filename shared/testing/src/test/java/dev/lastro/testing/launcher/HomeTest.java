package dev.lastro.testing.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.testing.servers.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real PostgreSQL in a home whose path has a space, inside a folder that no other account can enter. */
class HomeTest {
    private static Clone clone;

    @BeforeAll
    static void cloneInPrivate(@TempDir Path folder) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        clone = new Clone(folder);
    }

    @BeforeEach
    void startPostgres() throws Exception {
        clone.succeed("start", "postgres");
    }

    @AfterAll
    static void erase() throws Exception {
        clone.succeed("down", "--erase");
    }

    @Test
    void onlyTheOwnerCanReadTheSecrets() throws Exception {
        for (String file : new String[] {"env", "settings"}) {
            assertThat(Files.getPosixFilePermissions(home(clone).resolve(file)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void startingWhatRunsChangesNothing() throws Exception {
        String pid = Files.readString(pidFile());

        clone.succeed("start", "postgres");

        assertThat(pidFile()).hasContent(pid);
    }

    @Test
    void aSecondHomeRunsBesideTheFirstAndIsErasedAlone(@TempDir Path folder) throws Exception {
        var second = new Clone(folder);
        Path data;
        try {
            second.succeed("start", "postgres");
            data = home(second).resolve("postgres").toRealPath();
            assertThat(database(second).jdbcUrl()).isNotEqualTo(database(clone).jdbcUrl());
            assertThat(database(second).password()).isNotEqualTo(database(clone).password());
            assertAnswers(database(second));
        } finally {
            second.succeed("down", "--erase");
        }

        assertThat(home(second)).doesNotExist();
        assertThat(data).doesNotExist();
        assertAnswers(database(clone));
    }

    @Test
    void aStalePidFileNeitherStopsAnotherProgramNorPreventsAStart() throws Exception {
        var before = database(clone);
        clone.succeed("stop", "postgres");
        Process other = new ProcessBuilder("cat").start();
        try {
            Files.writeString(pidFile(), other.pid() + "\n");
            clone.succeed("stop", "postgres");
            Files.writeString(pidFile(), other.pid() + "\n");
            clone.succeed("start", "postgres");

            assertThat(other.isAlive()).isTrue();
            assertAnswers(before);
        } finally {
            other.destroy();
        }
    }

    @Test
    void aPortTakenByAnotherProgramIsNamed() throws Exception {
        int port = URI.create(database(clone).jdbcUrl().replace("jdbc:", "")).getPort();
        clone.succeed("stop", "postgres");

        try (var other = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            var result = clone.run("start", "postgres");

            assertThat(result.status()).isOne();
            assertThat(result.err()).contains("another program listens on port " + other.getLocalPort());
        }
    }

    @Test
    void aServerThatCannotStartShowsItsLog() throws Exception {
        clone.succeed("stop", "postgres");
        clone.environment.put("LASTRO_POSTGRES_OPTS", "-c work_mem=plenty");
        try {
            var result = clone.run("start", "postgres");

            assertThat(result.status()).isOne();
            assertThat(result.err()).contains("invalid value for parameter", "postgres stopped while starting");
        } finally {
            clone.environment.remove("LASTRO_POSTGRES_OPTS");
        }
    }

    private static void assertAnswers(TestDatabase database) throws Exception {
        try (var connection = database.connect()) {
            assertThat(connection.isValid(0)).isTrue();
        }
    }

    private static TestDatabase database(Clone owner) throws IOException {
        var env = new Properties();
        try (var file = Files.newBufferedReader(home(owner).resolve("env"))) {
            env.load(file);
        }
        return new TestDatabase(
                env.getProperty("SPRING_DATASOURCE_URL"),
                env.getProperty("SPRING_DATASOURCE_USERNAME"),
                env.getProperty("SPRING_DATASOURCE_PASSWORD"),
                "lastro");
    }

    private static Path pidFile() {
        return home(clone).resolve("run/postgres.pid");
    }

    private static Path home(Clone owner) {
        return owner.root.resolve(".lastro");
    }
}
