package dev.lastro.server.api.documents;

import dev.lastro.server.api.access.ApiKeyFilter;
import dev.lastro.server.api.http.Problem;
import dev.lastro.server.api.http.Problems;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Counts refused writes, wherever on their way they were refused. */
@Component
// Outside the check of the key, so that its refusals are seen too.
@Order(ApiKeyFilter.ORDER - 1)
class RefusedWrites extends OncePerRequestFilter {

    private static final Pattern WRITE =
            Pattern.compile("(PUT|POST|DELETE) /v1/collections/[^/]+/(documents|files)(/.*)?", Pattern.DOTALL);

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

    void count(Problem refusal) {
        counter(refusal.code()).increment();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        chain.doFilter(request, response);
        String route = request.getMethod() + " "
                + request.getRequestURI().substring(request.getContextPath().length());
        if (request.getAttribute(Problems.REFUSAL) instanceof Problem refusal
                && WRITE.matcher(route).matches()) {
            count(refusal);
        }
    }

    private Counter counter(String code) {
        return meters.counter("lastro.writes.refused", "code", code);
    }
}
