package dev.lastro.server.tracing;

import io.micrometer.observation.ObservationPredicate;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.util.Set;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.SdkTracerProviderBuilderCustomizer;
import org.springframework.boot.micrometer.tracing.opentelemetry.autoconfigure.SpanExporters;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.server.observation.ServerRequestObservationContext;

/** Adjusts Boot's tracing, for both roles. */
@Configuration(proxyBeanMethods = false)
public class TracingConfiguration {
    private static final Set<String> PROBES = Set.of("/healthz", "/ready");

    @Bean
    SpanExporters spanExporters(ObjectProvider<SpanExporter> configured) {
        return SpanExporters.of(
                configured.orderedStream().map(RedactingSpanExporter::new).toList());
    }

    /** With nowhere to send them, spans are only ids for the logs and the replies, whatever a caller's flag says. */
    @Bean
    SdkTracerProviderBuilderCustomizer recordOnlyToExport(SpanExporters exporters) {
        return provider -> {
            if (exporters.list().isEmpty()) {
                provider.setSampler(Sampler.alwaysOff());
            }
        };
    }

    /** Probes would outnumber the traces that matter. */
    @Bean
    ObservationPredicate exceptProbes() {
        return (name, context) -> !(context instanceof ServerRequestObservationContext request
                && request.getCarrier() != null
                && PROBES.contains(request.getCarrier().getRequestURI()));
    }
}
