package dev.lastro.server.api.http;

import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.ReplyBudget;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apache.catalina.connector.ClientAbortException;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Makes each reply whole before any of it is sent, so that what a slow reader pins is its bytes alone, and those count
 * against the {@link ReplyBudget}. Tomcat drops a reader that stands still, and this one that only trickles.
 */
@Component
class ReplyFilter extends OncePerRequestFilter {

    private static final int CHUNK_BYTES = 64 * 1024;
    private static final Duration HEAD_START = Duration.ofSeconds(10);
    private static final Duration PER_CHUNK = Duration.ofMillis(500);

    private final ReplyBudget budget;
    private final HandlerExceptionResolver problems;
    private final Clock clock;

    ReplyFilter(
            ReplyBudget budget,
            @Lazy @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems,
            Clock clock) {
        this.budget = budget;
        this.problems = problems;
        this.clock = clock;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getRequestURI().startsWith(request.getContextPath() + "/v1/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        ContentCachingResponseWrapper reply = new ContentCachingResponseWrapper(response);
        chain.doFilter(request, reply);
        try (ReplyBudget.Reservation ignored = budget.reserve(reply.getContentSize())) {
            send(reply, response);
        } catch (ApiException refusal) {
            problems.resolveException(request, response, null, refusal);
        }
    }

    private void send(ContentCachingResponseWrapper reply, HttpServletResponse response) throws IOException {
        if (reply.getContentSize() == 0) {
            return;
        }
        response.setContentLength(reply.getContentSize());
        InputStream bytes = reply.getContentInputStream();
        Instant deadline = clock.instant().plus(HEAD_START);
        for (byte[] chunk = bytes.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = bytes.readNBytes(CHUNK_BYTES)) {
            if (clock.instant().isAfter(deadline)) {
                throw new ClientAbortException("The client reads too slowly");
            }
            response.getOutputStream().write(chunk);
            deadline = deadline.plus(PER_CHUNK);
        }
    }
}
