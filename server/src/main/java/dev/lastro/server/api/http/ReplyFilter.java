package dev.lastro.server.api.http;

import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.ReplyBudget;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.util.ContentCachingResponseWrapper;

/**
 * Makes each reply whole before any of it is sent, so that what a slow reader pins is its bytes alone, and those count
 * against the {@link ReplyBudget}. A {@link StreamedReply} goes past it.
 */
@Component
class ReplyFilter extends OncePerRequestFilter {

    private final ReplySender sender;
    private final HandlerExceptionResolver problems;

    ReplyFilter(ReplySender sender, @Lazy @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.sender = sender;
        this.problems = problems;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        String path = request.getRequestURI().substring(request.getContextPath().length());
        return !path.startsWith("/v1/") && !path.equals("/mcp");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        ContentCachingResponseWrapper reply = new ContentCachingResponseWrapper(response);
        chain.doFilter(request, reply);
        int size = reply.getContentSize();
        if (size == 0) {
            return;
        }
        try {
            sender.send(reply.getContentInputStream(), size, response, () -> response.setContentLength(size));
        } catch (ApiException refusal) {
            problems.resolveException(request, response, null, refusal);
        }
    }
}
