package dev.lastro.server.api.mcp;

import dev.lastro.runtime.Release;
import io.modelcontextprotocol.json.schema.jackson3.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import jakarta.servlet.Servlet;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The revisions from 2026-07-28, which have no handshake: each request names its own, and a client may ask {@code server/discover}. */
final class DiscoveryServer implements McpSyncToolRepository {

    private static final Duration LIST_VALID_FOR = Duration.ofHours(1);

    private final List<McpSchema.Tool> described = McpSetup.tools(McpSchema.Tool[].class);
    private final McpTools tools;

    private DiscoveryServer(McpTools tools) {
        this.tools = tools;
    }

    static Servlet of(McpTools tools) {
        McpServer server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(McpSetup.NAME, Release.VERSION)
                        .build())
                .jsonMapper(McpSetup.JSON)
                .feature(ToolsFeature.ofSync(
                        new DiscoveryServer(tools),
                        McpSetup.JSON,
                        new DefaultJsonSchemaValidator(),
                        LIST_VALID_FOR.toMillis(),
                        McpSchema.CacheScope.PRIVATE))
                .build();
        return HttpServletMcpTransport.builder(server)
                .jsonMapper(McpSetup.JSON)
                .contextExtractor(McpSetup::contextOf)
                .maxRequestSize(McpSetup.MAX_REQUEST_BYTES)
                .build();
    }

    @Override
    public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
        return ToolsPage.of(described);
    }

    @Override
    public @Nullable McpSyncTool find(McpRequestContext context, String name) {
        return described.stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .map(tool -> McpSyncTool.of(tool, this::call))
                .orElse(null);
    }

    private McpSyncResponse<McpSchema.CallToolOutcome> call(McpRequestContext context, McpSchema.CallToolRequest call) {
        McpTools.Result result =
                tools.call(McpSetup.callerIn(context.transportContext()), call.name(), call.arguments());
        McpSchema.CallToolResult.Builder reply = McpSchema.CallToolResult.builder()
                .addContent(McpSchema.TextContent.builder(result.text()).build());
        return McpSyncResponse.result(
                (result.content() == null ? reply.isError(true) : reply.structuredContent(result.content())).build());
    }
}
