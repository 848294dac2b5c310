package dev.lastro.producer.autoconfigure;

import dev.lastro.protocol.Topology;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;

/**
 * Names the current span in a W3C header. The application's own propagator is not asked: it may speak another format,
 * and its baggage may hold personal data or outgrow a message's headers.
 */
public final class TraceHeaders {
    private static final int TRACE_ID_DIGITS = 32;

    private TraceHeaders() {}

    /** Only for an application that has Micrometer Tracing on its class path. */
    public static Supplier<Map<String, String>> from(BeanFactory beans) {
        Tracer tracer = beans.getBeanProvider(Tracer.class).getIfUnique(() -> Tracer.NOOP);
        return () -> ofCurrentSpan(tracer);
    }

    private static Map<String, String> ofCurrentSpan(Tracer tracer) {
        TraceContext span = tracer.currentTraceContext().context();
        if (span == null || span.traceId().isEmpty()) {
            return Map.of();
        }
        // Brave's ids may have 64 bits.
        String traceId = "0".repeat(Math.max(0, TRACE_ID_DIGITS - span.traceId().length())) + span.traceId();
        String flags = Objects.equals(span.sampled(), true) ? "01" : "00";
        return Map.of(Topology.TRACE_HEADER, "00-" + traceId + "-" + span.spanId() + "-" + flags);
    }
}
