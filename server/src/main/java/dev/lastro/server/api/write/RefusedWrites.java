package dev.lastro.server.api.write;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Counts refused writes, wherever on their way they were refused. */
@Component
public class RefusedWrites {
    private final MeterRegistry meters;

    RefusedWrites(MeterRegistry meters) {
        this.meters = meters;
        // A series that first appears at 1 hides that first refusal from rate().
        Stream.of(
                        "queue_full",
                        "spool_full",
                        "upload_expired",
                        "broker_unavailable",
                        "database_unavailable",
                        "overloaded",
                        "timeout",
                        "contention",
                        "rate_limited",
                        "invalid",
                        "too_large",
                        "tenant_required",
                        "unknown_collection",
                        "unauthorized",
                        "forbidden",
                        "internal_error")
                .forEach(this::counter);
    }

    public void count(String code) {
        counter(code).increment();
    }

    private Counter counter(String code) {
        return meters.counter("lastro.writes.refused", "code", code);
    }
}
