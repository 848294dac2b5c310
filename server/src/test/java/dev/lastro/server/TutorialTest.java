package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.testing.servers.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TutorialTest {

    private static final Path DOCS = Path.of("..", "docs");

    @Test
    void theTutorialsProgramPrintsWhatThePageShows() throws Exception {
        Client tenant = Shared.stack().newTenant();
        String page = Files.readString(DOCS.resolve("tutorial.md"));
        String shown = page.split("```text\n", -1)[1].split("```", -1)[0];

        ProcessBuilder command = new ProcessBuilder(
                Jvm.EXECUTABLE,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DOCS.resolve("examples/help-desk/src/main/java/HelpDesk.java").toString());
        command.environment().putAll(Map.of("LASTRO_URL", tenant.url(), "LASTRO_KEY", tenant.key()));
        Process program = command.redirectErrorStream(true).start();
        String output = new String(program.getInputStream().readAllBytes(), UTF_8);

        assertThat(program.waitFor()).as(output).isZero();
        assertThat(output).contains(shown, "evidence_only", "[1] You can return an item within 30 days");
    }
}
