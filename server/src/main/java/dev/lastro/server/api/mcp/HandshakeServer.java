package dev.lastro.server.api.mcp;

import dev.lastro.runtime.Release;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import jakarta.servlet.Servlet;
import java.util.List;

/** The revisions up to 2025-11-25, in which a client begins with {@code initialize}. It keeps no session. */
final class HandshakeServer {

    static final List<String> REVISIONS =
            List.of(ProtocolVersions.MCP_2025_03_26, ProtocolVersions.MCP_2025_06_18, ProtocolVersions.MCP_2025_11_25);

    private HandshakeServer() {}

    static Servlet of(McpTools tools) {
        HttpServletStatelessServerTransport transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(McpSetup.JSON)
                .contextExtractor(McpSetup::contextOf)
                .maxRequestSize(McpSetup.MAX_REQUEST_BYTES)
                .build();
        McpServer.StatelessSyncSpecification server = McpServer.sync(transport)
                .serverInfo(McpSetup.NAME, Release.VERSION)
                .jsonMapper(McpSetup.JSON)
                .capabilities(McpSchema.ServerCapabilities.builder()
                        .tools(/* listChanged= */ false)
                        .build())
                // On the request's own thread, which has its trace.
                .immediateExecution(true);
        for (McpSchema.Tool tool : McpSetup.tools(McpSchema.Tool[].class)) {
            server.toolCall(
                    tool,
                    (context, call) -> resultOf(tools.call(McpSetup.callerIn(context), call.name(), call.arguments())));
        }
        server.build();
        return transport;
    }

    private static McpSchema.CallToolResult resultOf(McpTools.Result result) {
        McpSchema.CallToolResult.Builder reply =
                McpSchema.CallToolResult.builder().addTextContent(result.text());
        return (result.content() == null ? reply.isError(true) : reply.structuredContent(result.content())).build();
    }
}
