package dev.lastro.server.api.http;

import dev.lastro.server.api.traces.Tracer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HexFormat;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Tells each caller the trace id, and takes its body as JSON whatever it is labelled: {@code curl -d} says "form". */
@Component
@Order(RequestFilter.ORDER)
class RequestFilter extends OncePerRequestFilter {

    /** The first of Lastro's filters, since any refusal names the trace id. */
    static final int ORDER = 0;

    private final RandomGenerator random;

    RequestFilter(RandomGenerator random) {
        this.random = random;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // The id is that of the request's span. A request that is not observed still needs one.
        boolean unobserved = Tracer.currentId().isEmpty();
        if (unobserved) {
            HexFormat hex = HexFormat.of();
            MDC.put(Tracer.ID_KEY, hex.toHexDigits(random.nextLong()) + hex.toHexDigits(random.nextLong()));
        }
        try {
            response.setHeader("Lastro-Trace-Id", Tracer.currentId());
            chain.doFilter(new AsJson(request), response);
        } finally {
            if (unobserved) {
                MDC.remove(Tracer.ID_KEY);
            }
        }
    }

    private static final class AsJson extends HttpServletRequestWrapper {

        AsJson(HttpServletRequest request) {
            super(request);
        }

        @Override
        public String getContentType() {
            return MediaType.APPLICATION_JSON_VALUE;
        }

        @Override
        public @Nullable String getHeader(String name) {
            return name.equalsIgnoreCase(HttpHeaders.CONTENT_TYPE) ? getContentType() : super.getHeader(name);
        }

        @Override
        public Enumeration<String> getHeaders(String name) {
            return name.equalsIgnoreCase(HttpHeaders.CONTENT_TYPE)
                    ? Collections.enumeration(List.of(getContentType()))
                    : super.getHeaders(name);
        }
    }
}
