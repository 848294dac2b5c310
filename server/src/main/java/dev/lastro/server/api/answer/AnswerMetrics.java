package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerReply.AnswerStatus;
import dev.lastro.server.api.traces.CacheOutcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Counts answers by how they ended. */
@Component
class AnswerMetrics {
    private static final String NO_REASON = "none";

    private final MeterRegistry meters;

    AnswerMetrics(MeterRegistry meters) {
        this.meters = meters;
        // A series that first appears at 1 shows no increase, and would raise no alert.
        for (CacheOutcome cache : List.of(CacheOutcome.MISS, CacheOutcome.EXACT, CacheOutcome.SEMANTIC)) {
            counter(AnswerStatus.ANSWERED, NO_REASON, cache.label());
            counter(AnswerStatus.NO_EVIDENCE, NO_REASON, cache.label());
        }
        counter(AnswerStatus.EVIDENCE_ONLY, NO_REASON, CacheOutcome.MISS.label());
        Stream.of(Reason.values())
                .forEach(reason -> counter(AnswerStatus.DEGRADED, reason.label(), CacheOutcome.MISS.label()));
    }

    void count(AnswerReply reply) {
        counter(reply.status(), requireNonNullElse(reply.reason(), NO_REASON), reply.cache())
                .increment();
    }

    private Counter counter(AnswerStatus status, String reason, String cache) {
        return meters.counter("lastro.answers", "status", status.label(), "reason", reason, "cache", cache);
    }
}
