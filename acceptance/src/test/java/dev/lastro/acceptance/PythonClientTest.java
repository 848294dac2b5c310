package dev.lastro.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.testing.servers.VirtualHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the wheel, installs it, and runs the package's own tests on that. */
class PythonClientTest {

    private static final String PYTHON = System.getenv().getOrDefault("LASTRO_TEST_PYTHON", "python3");
    private static final Path PACKAGE = Program.ROOT.resolve("clients/python");

    @TempDir
    Path folder;

    @Test
    void theInstalledWheelPassesItsTests() throws Exception {
        python("pip", "wheel", "--no-deps", "--no-build-isolation", PACKAGE.toString());
        python("pip", "install", "--no-deps", "--no-index", "--find-links=.", "--target=installed", "lastro");

        assertThat(python(
                        "pytest",
                        "-q",
                        "-p",
                        "no:cacheprovider",
                        PACKAGE.resolve("tests").toString()))
                .contains(" passed")
                .doesNotContain("skipped");
    }

    private String python(String... module) throws IOException, InterruptedException {
        VirtualHost broker = Jar.BROKER;
        ProcessBuilder command = new ProcessBuilder(
                Stream.concat(Stream.of(PYTHON, "-B", "-m"), Stream.of(module)).toList());
        command.environment()
                .putAll(Map.of(
                        "PYTHONPATH",
                        folder.resolve("installed").toString(),
                        "LASTRO_URL",
                        Jar.URL,
                        "LASTRO_ADMIN_KEY",
                        Jar.ADMIN_KEY,
                        "AMQP_URL",
                        "amqp://%s:%s@%s:%d/%s"
                                .formatted(
                                        broker.username(),
                                        broker.password(),
                                        broker.host(),
                                        broker.port(),
                                        broker.name())));
        Process process =
                command.directory(folder.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
