package dev.lastro.consumer.lane;

import dev.lastro.consumer.indexing.StageSpans;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.protocol.Envelope;
import dev.lastro.protocol.Topology;
import io.micrometer.tracing.Link;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Gives each delivery a span in its sender's trace. A document's id and its tenant may be personal data, so a span has
 * neither.
 */
@Component
class DeliverySpans {
    private static final String OUTCOME = "lastro.outcome";

    private final Tracer tracer;
    private final Propagator propagator;
    private final StageSpans stages;
    private final Clock clock;

    DeliverySpans(Tracer tracer, Propagator propagator, StageSpans stages, Clock clock) {
        this.tracer = tracer;
        this.propagator = propagator;
        this.stages = stages;
        this.clock = clock;
    }

    /** Runs work that the deliveries share. It logs under the first one's trace, which the others' spans link to. */
    <T> T together(List<Delivery> batch, Supplier<T> work) {
        List<Span> spans = new ArrayList<>(batch.size());
        for (Delivery delivery : batch) {
            Span.Builder builder = childOfSender(delivery);
            if (!spans.isEmpty() && StageSpans.isSampled(spans.getFirst())) {
                builder.addLink(new Link(spans.getFirst()));
            }
            Span span = builder.start();
            if (StageSpans.isSampled(span)) {
                describe(span, delivery, batch.size());
            }
            delivery.span = span;
            spans.add(span);
        }
        try (Tracer.SpanInScope ignored = tracer.withSpan(spans.getFirst())) {
            return stages.under(spans, work);
        } finally {
            batch.forEach(delivery -> delivery.span = null);
            spans.forEach(Span::end);
        }
    }

    /** Runs one delivery's work under its own span: the one that is open, or else a new one. */
    void alone(Delivery delivery, Runnable work) {
        if (delivery.span == null) {
            together(List.of(delivery), () -> {
                work.run();
                return true;
            });
            return;
        }
        try (Tracer.SpanInScope ignored = tracer.withSpan(delivery.span)) {
            work.run();
        }
    }

    Consumer<Delivery> each(Consumer<Delivery> work) {
        return delivery -> alone(delivery, () -> work.accept(delivery));
    }

    void settled(Delivery delivery, Outcome outcome) {
        if (delivery.span != null) {
            delivery.span.tag(OUTCOME, outcome.label());
        }
    }

    void filed(Delivery delivery, Letter.Disposition disposition) {
        Span span = delivery.span;
        if (span == null || !StageSpans.isSampled(span)) {
            return;
        }
        span.tag("lastro.stage", disposition.stage()).tag("lastro.code", disposition.code());
        if (disposition instanceof Letter.Dead) {
            span.tag(OUTCOME, Outcome.FAILED.label()).error(new IllegalStateException(disposition.code()));
        } else {
            span.tag(OUTCOME, "waiting");
        }
    }

    private Span.Builder childOfSender(Delivery delivery) {
        return propagator
                .extract(
                        delivery.origin(),
                        (origin, key) -> key.equals(Topology.TRACE_HEADER) ? origin.traceparent() : null)
                .kind(Span.Kind.CONSUMER)
                .name("process " + delivery.lane().queue());
    }

    private void describe(Span span, Delivery delivery, int batchSize) {
        span.tag("messaging.system", "rabbitmq")
                .tag("messaging.destination.name", delivery.lane().queue())
                .tag("messaging.batch.message_count", batchSize)
                .tag(
                        "lastro.waited_ms",
                        Duration.between(delivery.sentAt(), clock.instant()).toMillis());
        Envelope envelope = delivery.envelope();
        if (envelope.key() != null) {
            span.tag("lastro.collection", envelope.key().collection());
        }
        if (envelope.version() != null) {
            span.tag("lastro.version", envelope.version().number());
        }
        if (delivery.origin() instanceof Origin.Table letter) {
            span.tag("lastro.letter.id", letter.letterId()).tag("lastro.letter.replayed", letter.replayed());
        }
    }
}
