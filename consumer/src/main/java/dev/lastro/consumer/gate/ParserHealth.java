package dev.lastro.consumer.gate;

import dev.lastro.index.fleet.WorkerReport.GateReport;
import dev.lastro.text.extraction.Extraction;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Whether files are waiting because no parser can start. Nothing probes a parser: the waiting files do. */
@Component
public class ParserHealth {

    /** With no failure for this long, the files have been discarded, or another worker has read them. */
    private static final Duration REPORTED_FOR = Duration.ofSeconds(10);

    private record Outage(String reason, Instant seenAt) {}

    private final InstantSource clock;
    private volatile @Nullable Outage outage;

    ParserHealth(InstantSource clock) {
        this.clock = clock;
    }

    public void observe(Extraction result) {
        outage = result instanceof Extraction.Unavailable(String reason) ? new Outage(reason, clock.instant()) : null;
    }

    public Optional<GateReport> report() {
        return Optional.ofNullable(outage)
                .filter(last -> clock.instant().isBefore(last.seenAt().plus(REPORTED_FOR)))
                .map(last -> new GateReport(GateReport.PARSER, false, 0, last.reason()));
    }
}
