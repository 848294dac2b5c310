package dev.lastro.consumer.indexing;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.HistogramBuckets;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Every series starts at zero: one that first appears at 1 hides that first event from {@code rate()}. */
@Component
public class IndexingMetrics {
    private static final List<String> STAGES = List.of("extract", "prepare", "chunk", "reuse", "embed", "commit");

    private final MeterRegistry meters;
    private final StageSpans spans;
    private final Map<String, Timer> stages = new ConcurrentHashMap<>();
    private final Map<Lane, Timer> delays = new EnumMap<>(Lane.class);

    IndexingMetrics(MeterRegistry meters, StageSpans spans) {
        this.meters = meters;
        this.spans = spans;
        for (Lane lane : Lane.values()) {
            Arrays.stream(Outcome.values()).forEach(outcome -> documents(lane, outcome));
            delays.put(
                    lane,
                    HistogramBuckets.ofWaiting("lastro.indexing.delay")
                            .tag("lane", lane.routingKey())
                            .register(meters));
        }
        for (Failure.Stage stage : Failure.Stage.values()) {
            letters("dead", stage.label());
            letters("waiting", stage.label());
        }
        STAGES.forEach(this::timer);
        count(IndexingUsage.NONE);
    }

    public void count(Lane lane, Outcome outcome) {
        documents(lane, outcome).increment();
    }

    /** The time from a write's sending to its commit. */
    public void delay(Lane lane, Duration delay) {
        requireNonNull(delays.get(lane)).record(delay);
    }

    public void filed(Letter.Disposition disposition) {
        letters(disposition instanceof Letter.Dead ? "dead" : "waiting", disposition.stage())
                .increment();
    }

    void count(IndexingUsage usage) {
        meters.counter("lastro.passages", "vector", "embedded").increment(usage.embedded());
        meters.counter("lastro.passages", "vector", "reused").increment(usage.reused());
    }

    <T> T time(String stage, Supplier<T> work) {
        return timer(stage).record(() -> spans.stage(stage, work));
    }

    private Timer timer(String stage) {
        return stages.computeIfAbsent(
                stage,
                name -> HistogramBuckets.ofWork("lastro.indexing.stage")
                        .tag("stage", name)
                        .register(meters));
    }

    private Counter documents(Lane lane, Outcome outcome) {
        return meters.counter("lastro.documents", "lane", lane.routingKey(), "outcome", outcome.label());
    }

    private Counter letters(String state, String stage) {
        return meters.counter("lastro.letters.filed", "state", state, "stage", stage);
    }
}
