package dev.lastro.testing.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code lastro test} on a machine with no package manager, with a local server in place of micromamba's releases. */
class InstallTest {
    private static final List<String> TOOLS = List.of(
            ("bash cat chmod cksum curl cut dirname env grep id ln locale mkdir mktemp mv nice readlink rm setpriv"
                            + " sha256sum shasum sleep tail touch uname")
                    .split(" "));

    /** Notes the packages it is asked for, and installs linters that pass. */
    private static final String MICROMAMBA = """
            #!/bin/sh
            prefix=$4
            shift 4
            echo "$*" >> "$LASTRO_CACHE/installs"
            mkdir -p "$prefix/bin" && cd "$prefix/bin" || exit
            for linter in shellcheck biome python; do echo '#!/bin/sh' > $linter && chmod +x $linter; done
            """;

    private final List<String> downloads = new CopyOnWriteArrayList<>();
    private Clone clone;
    private Path cache;
    private HttpServer releases;

    @BeforeEach
    void cloneOnABareMachine(@TempDir Path folder) throws Exception {
        releases = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        releases.start();
        cache = folder.resolve("my cache");
        clone = new Clone(folder);
        clone.environment.put("LASTRO_CACHE", cache.toString());
        clone.environment.put(
                "LASTRO_MICROMAMBA_MIRROR",
                "http://127.0.0.1:" + releases.getAddress().getPort());
        clone.environment.put("no_proxy", "127.0.0.1");
        clone.environment.put("JAVA_HOME", System.getProperty("java.home"));
        clone.environment.put("PATH", linkToolsInto(folder.resolve("bin")).toString());
        clone.writeScript("mvnw", "echo \"mvnw $*\"");
        clone.write("clients/python/requirements-test.txt", "ruff");
        pin(MICROMAMBA);
    }

    @AfterEach
    void stopReleases() {
        releases.stop(0);
    }

    @Test
    void micromambaIsDownloadedAndThenMavenRunsWithTheCallersArguments() throws Exception {
        release(MICROMAMBA);

        var result = clone.succeed("test", "-pl", "producer");

        assertThat(result.err()).contains("Found no micromamba, mamba or conda");
        assertThat(result.out()).isEqualTo("mvnw -B -T2 -Pchecks clean verify -pl producer\n");
        assertThat(downloads).singleElement().asString().startsWith("/2.9.0-0/micromamba-");
    }

    @Test
    void theRunFailsIfEitherShellCheckOrMavenDoes() throws Exception {
        release(MICROMAMBA);
        clone.writeScript("mvnw", "exit 3");
        assertThat(clone.run("test").status()).isEqualTo(3);

        clone.writeScript("mvnw", "echo built");
        try (var files = Files.walk(cache)) {
            Path shellcheck = files.filter(file ->
                            file.endsWith("bin/shellcheck") && file.toString().contains("/linters-"))
                    .findFirst()
                    .orElseThrow();
            Files.writeString(shellcheck, "#!/bin/sh\necho SC2086; exit 1\n");
        }
        var result = clone.run("test");

        assertThat(result.status()).isOne();
        assertThat(result.out()).isEqualTo("built\nSC2086\n");
    }

    @Test
    void callersAtTheSameTimeInstallEachPackageOnce() throws Exception {
        release(MICROMAMBA);
        Callable<Clone.Result> test = () -> clone.succeed("test");

        try (var callers = Executors.newVirtualThreadPerTaskExecutor()) {
            for (var result : callers.invokeAll(List.of(test, test, test))) {
                assertThat(result.get().out()).startsWith("mvnw");
            }
        }

        assertThat(downloads).hasSize(1);
        assertThat(Files.readAllLines(cache.resolve("installs")))
                .containsExactly(
                        "--override-channels --channel conda-forge shellcheck=0.11.0 biome=2.4.10",
                        "--override-channels --channel conda-forge postgresql=18.6 pgvector=0.8 rabbitmq-server=4.2.5",
                        "--override-channels --channel conda-forge llama.cpp=9222=cpu*",
                        "--override-channels --channel conda-forge tesseract=5.5",
                        "--override-channels --channel conda-forge mysql-server=9.6",
                        "--override-channels --channel conda-forge python=3.11 pip");
    }

    @Test
    void aDownloadWithAnotherChecksumIsNeitherRunNorKept() throws Exception {
        release(MICROMAMBA + "# changed on the way\n");

        var result = clone.run("test");

        assertThat(result.status()).isOne();
        assertThat(result.err()).contains("does not have the pinned checksum", "Install micromamba");
        try (var files = Files.walk(cache)) {
            assertThat(files.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @Test
    void aFailedDownloadNamesTheOneThingToInstall() throws Exception {
        var result = clone.run("test");

        assertThat(result.status()).isOne();
        assertThat(result.err()).contains("404", "the download failed. Install micromamba");
    }

    @Test
    void aFailedInstallShowsItsCauseAndIsTriedAgain() throws Exception {
        Path conda = clone.writeScript("../bin/conda", "mkdir -p \"$4\"; echo 'No space left on device'; exit 1");
        assertThat(clone.run("test").err()).contains("No space left on device", "conda could not install shellcheck");

        Files.writeString(conda, MICROMAMBA);
        assertThat(clone.succeed("test").out()).startsWith("mvnw");
    }

    @Test
    void theLockOfAKilledInstallIsTakenOver() throws Exception {
        release(MICROMAMBA);
        Process ended = new ProcessBuilder("true").start().onExit().join();
        Files.createSymbolicLink(
                Files.createDirectories(cache).resolve("install.lock"), Path.of(Long.toString(ended.pid())));

        assertThat(clone.succeed("test").out()).startsWith("mvnw");
    }

    private void release(String program) {
        releases.createContext("/", exchange -> {
            try (exchange) {
                downloads.add(exchange.getRequestURI().getPath());
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(program.getBytes(UTF_8));
            }
        });
    }

    private void pin(String program) throws Exception {
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(program.getBytes(UTF_8));
        Path pins = clone.root.resolve("infra/local/micromamba.sha256");
        Files.writeString(
                pins,
                Files.readString(pins)
                        .replaceAll("\\p{XDigit}{64}", HexFormat.of().formatHex(digest)));
    }

    private static Path linkToolsInto(Path bin) throws IOException {
        Files.createDirectory(bin);
        for (String folder : System.getenv("PATH").split(":", -1)) {
            for (String tool : TOOLS) {
                Path program = Path.of(folder, tool);
                if (Files.isExecutable(program) && !Files.exists(bin.resolve(tool))) {
                    Files.createSymbolicLink(bin.resolve(tool), program);
                }
            }
        }
        return bin;
    }
}
