package dev.lastro.testing.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/** A home of the launcher whose servers last as long as this JVM. */
public final class TemporaryHome {
    /** Waits for its input to end, which happens however the JVM does, so even a killed JVM leaves no server behind. */
    private static final String JANITOR = "trap '' INT HUP; read -r _; exec \"$0\" down \"$@\"";

    private final Map<String, String> environment;
    private final Path folder;

    /** Its data goes with the servers. */
    public static TemporaryHome erased(Map<String, String> environment) {
        try {
            return new TemporaryHome(environment, Files.createTempDirectory("lastro-test-"), List.of("--erase"));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not make a home for the test servers", e);
        }
    }

    /** Its data stays in the folder for another JVM. */
    static TemporaryHome kept(Path folder) {
        return new TemporaryHome(Map.of(), folder, List.of());
    }

    private TemporaryHome(Map<String, String> environment, Path home, List<String> downOptions) {
        this.environment = environment;
        try {
            folder = Files.createDirectories(home);
            // Under root, PostgreSQL has another account, which must get through to its data.
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
            Process janitor = inHome(Stream.concat(
                                    Stream.of(
                                            "bash",
                                            "-c",
                                            JANITOR,
                                            Project.file("lastro").toString()),
                                    downOptions.stream())
                            .toList())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> dismiss(janitor), "erase-test-servers"));
        } catch (IOException e) {
            throw new UncheckedIOException("Could not make a home for the test servers", e);
        }
    }

    Path folder() {
        return folder;
    }

    /** Runs a script of the project, which bounds its own waits, and returns what it printed. */
    public String run(String script, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(Project.file(script).toString()));
        command.addAll(arguments);
        try {
            Process process = inHome(command).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException("Could not run " + script, e);
        }
    }

    /** A value from the home's env file. */
    String setting(String name) {
        try (Reader file = Files.newBufferedReader(folder.resolve("env"))) {
            Properties settings = new Properties();
            settings.load(file);
            return Objects.requireNonNull(settings.getProperty(name), name);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read the settings in " + folder, e);
        }
    }

    private ProcessBuilder inHome(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        builder.environment().put("LASTRO_HOME", folder.toString());
        return builder;
    }

    private static void dismiss(Process janitor) {
        try {
            janitor.getOutputStream().close();
            janitor.onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not remove the test servers", e);
        }
    }
}
