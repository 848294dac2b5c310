package dev.lastro.server.api.traces;

import dev.lastro.client.model.TraceRecord;
import dev.lastro.runtime.HistogramBuckets;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The times and cache outcomes of searches and answers. Every series starts at zero. */
@Component
class QueryMetrics {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final List<String> STAGES = List.of(
            "rewrite",
            "embed",
            "reread",
            "retrieve",
            "rerank",
            "appraise",
            "cache",
            "wait",
            "generate",
            "check",
            "verify",
            "repair");

    private final MeterRegistry meters;
    private final Map<List<String>, Timer> requests = new ConcurrentHashMap<>();
    private final Map<String, Timer> stages = new ConcurrentHashMap<>();

    QueryMetrics(MeterRegistry meters) {
        this.meters = meters;
        Stream.of(CacheOutcome.MISS, CacheOutcome.EMBEDDING, CacheOutcome.RESULTS)
                .forEach(cache -> request("search", cache.label()));
        Stream.of(CacheOutcome.MISS, CacheOutcome.EXACT, CacheOutcome.SEMANTIC)
                .forEach(cache -> request("answer", cache.label()));
        Stream.of(CacheOutcome.values())
                .filter(cache -> cache != CacheOutcome.MISS)
                .forEach(cache -> hits(cache.label()));
        STAGES.forEach(this::stage);
    }

    void count(TraceRecord trace) {
        request(trace.kind(), trace.cache()).record(duration(trace.millis()));
        trace.stages().forEach((stage, millis) -> stage(stage).record(duration(millis)));
        Stream.of(trace.cache(), trace.retrievalCache())
                .distinct()
                .filter(cache -> !cache.equals(CacheOutcome.MISS.label()))
                .forEach(cache -> hits(cache).increment());
    }

    private Timer request(String kind, String cache) {
        return requests.computeIfAbsent(
                List.of(kind, cache),
                key -> HistogramBuckets.ofWork("lastro.query.duration")
                        .tags("kind", kind, "cache", cache)
                        .register(meters));
    }

    private Timer stage(String stage) {
        return stages.computeIfAbsent(
                stage,
                name -> HistogramBuckets.ofWork("lastro.query.stage")
                        .tag("stage", name)
                        .register(meters));
    }

    private Counter hits(String cache) {
        return meters.counter("lastro.cache.hits", "cache", cache);
    }

    private static Duration duration(double millis) {
        return Duration.ofNanos(Math.round(millis * NANOS_PER_MILLI));
    }
}
