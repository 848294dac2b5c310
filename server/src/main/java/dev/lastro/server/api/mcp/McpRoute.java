package dev.lastro.server.api.mcp;

import dev.lastro.client.model.Role;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** A route like any other, so that keys, roles and rate limits hold, which hands its requests to the SDK. */
@RestController
@Hidden
class McpRoute {

    /** Revisions are dates, and so compare as text. */
    private static final String FIRST_WITHOUT_HANDSHAKE = "2026-07-28";

    /** No page that has rebound its name to this host has such an origin. */
    private static final Pattern LOOPBACK = Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    private final Set<String> origins;
    private final Supplier<Servlet> withHandshake;
    private final Supplier<Servlet> withDiscovery;

    /** The servers are made on first use, which spares the start of an API that has no such client. */
    McpRoute(McpTools tools, @Value("${lastro.mcp.origins:}") Set<String> origins) {
        this.origins = origins;
        this.withHandshake = SingletonSupplier.of(() -> HandshakeServer.of(tools))::obtain;
        this.withDiscovery = SingletonSupplier.of(() -> DiscoveryServer.of(tools))::obtain;
    }

    @PostMapping("/mcp")
    @Requires(Role.READ)
    void serve(
            Caller caller,
            @RequestHeader(name = HttpHeaders.ORIGIN, required = false) @Nullable String origin,
            @RequestHeader(name = "MCP-Protocol-Version", defaultValue = "") String revision,
            HttpServletRequest request,
            HttpServletResponse response)
            throws ServletException, IOException {
        if (origin != null
                && !origins.contains(origin)
                && !LOOPBACK.matcher(origin).matches()) {
            throw ApiException.forbidden("This Origin is not among lastro.mcp.origins");
        }
        boolean hasHandshake = revision.compareTo(FIRST_WITHOUT_HANDSHAKE) < 0;
        if (hasHandshake && !revision.isEmpty() && !HandshakeServer.REVISIONS.contains(revision)) {
            throw ApiException.invalid("MCP-Protocol-Version must be one of " + HandshakeServer.REVISIONS + ", or "
                    + FIRST_WITHOUT_HANDSHAKE);
        }
        request.setAttribute(McpSetup.CALLER, caller);
        (hasHandshake ? withHandshake : withDiscovery).get().service(request, new Refusing(response, hasHandshake));
    }

    /** Makes the SDK's plain refusals into problem documents, as every route's are. */
    private static final class Refusing extends HttpServletResponseWrapper {

        private final boolean hasHandshake;

        Refusing(HttpServletResponse response, boolean hasHandshake) {
            super(response);
            this.hasHandshake = hasHandshake;
        }

        /** That server gives 500 for a message that it cannot bind. A tool's own failure is a result, and never gets here. */
        @Override
        public void setStatus(int status) {
            super.setStatus(hasHandshake && status == SC_INTERNAL_SERVER_ERROR ? SC_BAD_REQUEST : status);
        }

        @Override
        public void sendError(int status) {
            throw status == SC_REQUEST_ENTITY_TOO_LARGE
                    ? ApiException.tooLarge("A request is at most " + McpSetup.MAX_REQUEST_BYTES + " bytes")
                    : new ResponseStatusException(HttpStatus.valueOf(status), "MCP does not take this request");
        }

        @Override
        public void sendError(int status, String reason) {
            sendError(status);
        }
    }
}
