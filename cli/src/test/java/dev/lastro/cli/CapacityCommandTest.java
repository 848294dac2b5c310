package dev.lastro.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What-if questions, with no server to ask. */
class CapacityCommandTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --arrival-rate 100 --service-time 200ms                     | 20 busy, 26 to 30 wanted
            --service-time 100ms --concurrency 1 --tolerated-wait 5s    | queue bound 50
            --arrival-rate 600 --capacity 800                           | wait 0.00375 s, wait factor 3
            --arrival-rate 600 --capacity 640                           | wait 0.0234 s, wait factor 15
            --arrival-rate 600 --capacity 800 --service-variation 0     | wait 0.00188 s, wait factor 3
            --arrival-rate 1 --service-time 1s --concurrency 2          | wait 0.366 s, wait factor 1
            --arrival-rate 600 --capacity 640 --backlog 4000            | time to drain 100 s
            --arrival-rate 640 --capacity 640                           | the backlog grows until writes are refused.
            """)
    void theWorkedExamplesComeOut(String flags, String ending) {
        assertThat(run(flags, 0).lines().map(line -> line.replaceAll(" +", " ")))
                .anyMatch(line -> line.endsWith(ending));
    }

    @Test
    void itWarnsOnlyAboveEightyPercent() {
        assertThat(run("--arrival-rate 79 --capacity 100", 0)).doesNotContain("Warning");
        assertThat(run("--arrival-rate 81 --capacity 100", 0)).contains("Warning: Utilisation is 81%");
        assertThat(run("--arrival-rate 200 --capacity 100 --json", 0)).contains("\"wait_seconds\":null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --arrival-rate 5                        | either --service-time or --capacity
            --service-time 1s --capacity 5          | either --service-time or --capacity
            --service-time 0ms                      | above zero
            --capacity 5 --arrival-rate NaN         | --arrival-rate must be
            --capacity 5 --concurrency 0            | --concurrency must be
            --capacity -1                           | --capacity must be
            """)
    void aQuestionThatHasNoAnswerIsMisuse(String flags, String message) {
        assertThat(run(flags, 2)).contains(message);
    }

    private static String run(String flags, int exit) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int actual = Cli.run(Map.of(), InputStream.nullInputStream(), writer, writer, ("capacity " + flags).split(" "));
        assertThat(actual).as(output.toString()).isEqualTo(exit);
        return output.toString();
    }
}
