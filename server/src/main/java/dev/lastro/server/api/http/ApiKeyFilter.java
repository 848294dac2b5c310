package dev.lastro.server.api.http;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.key.ApiKey;
import dev.lastro.server.api.access.Authenticator;
import dev.lastro.server.api.error.ApiException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/**
 * Refuses every request that has no valid key, unless its path is one of those listed here. It comes before any servlet,
 * so an endpoint that a library brings is closed until it is listed.
 */
@Component
@Order(ApiKeyFilter.ORDER)
class ApiKeyFilter extends OncePerRequestFilter {

    /** After the filter that gives a request its trace id, which a refusal names. */
    static final int ORDER = RequestFilter.ORDER + 10;

    /** The probes, and the static files of the console and of the API's own description. None holds anyone's data. */
    private static final Pattern OPEN = Pattern.compile("/(healthz|ready)|/(console|docs|swagger-ui)(/.*)?");

    private static final String BEARER = "Bearer ";
    private static final String KEY = ApiKey.class.getName();

    private final Authenticator authenticator;
    private final HandlerExceptionResolver problems;

    ApiKeyFilter(
            Authenticator authenticator,
            @Lazy @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.authenticator = authenticator;
        this.problems = problems;
    }

    /** Empty for a request to an open path. */
    static Optional<ApiKey> keyOf(HttpServletRequest request) {
        return Optional.ofNullable((ApiKey) request.getAttribute(KEY));
    }

    /** Tomcat routes by the path with its dots resolved, and Spring by the path as sent, so both must be open. */
    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        String sent = request.getRequestURI().substring(request.getContextPath().length());
        return OPEN.matcher(sent).matches()
                && OPEN.matcher(request.getServletPath()).matches();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            request.setAttribute(KEY, authenticator.authenticate(secretOf(request)));
        } catch (ApiException refusal) {
            problems.resolveException(request, response, null, refusal);
            return;
        }
        chain.doFilter(request, response);
    }

    private static String secretOf(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw new ApiException(ErrorCode.UNAUTHORIZED, "Send a key in the header Authorization: Bearer KEY");
        }
        return header.substring(BEARER.length()).strip();
    }
}
