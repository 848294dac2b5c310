package dev.lastro.bench.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.bench.chaos.model.Form;
import dev.lastro.testing.servers.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChaosTest {

    /** The worker runs from the image's layout, which starts in half the time, and the API from the packed jar. */
    @BeforeAll
    static void extractTheJar(@TempDir Path folder) throws IOException, InterruptedException {
        String jar = System.getProperty("lastro.jar");
        Process extraction = new ProcessBuilder(
                        Jvm.EXECUTABLE, "-Djarmode=tools", "-jar", jar, "extract", "--destination", folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertThat(extraction.waitFor(5, TimeUnit.MINUTES)).isTrue();
        assertThat(extraction.exitValue()).isZero();
        System.setProperty("lastro.jar.worker", folder.resolve("lastro.jar").toString());
    }

    @Test
    void everyPromiseHoldsThroughCrashesOutagesAndARebuild() {
        assertThat(new Run(Form.SHORT, 1).perform()).isEmpty();
    }
}
