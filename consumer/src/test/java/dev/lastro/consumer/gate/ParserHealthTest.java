package dev.lastro.consumer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.index.fleet.WorkerReport.GateReport;
import dev.lastro.text.extraction.Extraction;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParserHealthTest {
    private static final Extraction NO_PARSER = new Extraction.Unavailable("No parser is available");

    private Instant now = Instant.EPOCH;
    private final ParserHealth health = new ParserHealth(() -> now);

    @Test
    void anOutageIsReportedUntilAFileIsRead() {
        health.observe(NO_PARSER);
        assertThat(health.report()).map(GateReport::reason).contains("No parser is available");

        health.observe(new Extraction.Text("read", null, List.of()));
        assertThat(health.report()).isEmpty();
    }

    @Test
    void itEndsWhenNoFileHasFailedForAWhile() {
        health.observe(NO_PARSER);
        now = now.plusSeconds(9);
        assertThat(health.report()).isPresent();

        now = now.plusSeconds(1);
        assertThat(health.report()).isEmpty();
    }
}
