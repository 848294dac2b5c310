package dev.lastro.server.tracing;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.DelegatingSpanData;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Lets only known attributes leave the process. Spring would add each request's path, which holds a document's id, and
 * each exception's message, which may quote its text.
 */
record RedactingSpanExporter(SpanExporter destination) implements SpanExporter {
    /** {@code uri} is the route's template, and {@code exception} a class name. */
    private static final Set<String> OF_REQUESTS = Set.of("method", "uri", "status", "outcome", "exception");

    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
        return destination.export(spans.stream().<SpanData>map(Scrubbed::new).toList());
    }

    @Override
    public CompletableResultCode flush() {
        return destination.flush();
    }

    @Override
    public CompletableResultCode shutdown() {
        return destination.shutdown();
    }

    private static boolean isKnown(AttributeKey<?> attribute) {
        String name = attribute.getKey();
        return OF_REQUESTS.contains(name) || name.startsWith("lastro.") || name.startsWith("messaging.");
    }

    private static final class Scrubbed extends DelegatingSpanData {
        Scrubbed(SpanData span) {
            super(span);
        }

        @Override
        public Attributes getAttributes() {
            return super.getAttributes().toBuilder()
                    .removeIf(key -> !isKnown(key))
                    .build();
        }

        @Override
        public List<EventData> getEvents() {
            return List.of();
        }

        @Override
        public StatusData getStatus() {
            return StatusData.create(super.getStatus().getStatusCode(), "");
        }
    }
}
