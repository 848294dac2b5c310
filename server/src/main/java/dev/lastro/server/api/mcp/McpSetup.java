package dev.lastro.server.api.mcp;

import dev.lastro.server.api.access.Caller;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** What the SDK's two servers have in common. */
final class McpSetup {

    static final String NAME = "lastro";
    static final int MAX_REQUEST_BYTES = 256 * 1024;

    /** The request's attribute, and the context's key. */
    static final String CALLER = McpSetup.class.getName();

    static final McpJsonMapper JSON = new JacksonMcpJsonMapper(JsonMapper.builder()
            .addModule(new SimpleModule().addSerializer(McpError.class, new ErrorReply()))
            .build());

    private McpSetup() {}

    static <T> List<T> tools(Class<T[]> type) {
        return List.of(JsonMapper.shared().readValue(McpSetup.class.getResourceAsStream("/mcp/tools.json"), type));
    }

    static McpTransportContext contextOf(HttpServletRequest request) {
        return McpTransportContext.create(Map.of(CALLER, request.getAttribute(CALLER)));
    }

    static Caller callerIn(McpTransportContext context) {
        return (Caller) context.get(CALLER);
    }

    /** The SDK would reply with the exception itself, stack trace and all. */
    private static final class ErrorReply extends ValueSerializer<McpError> {

        @Override
        public void serialize(McpError error, JsonGenerator out, SerializationContext context) {
            McpError shown = error.getJsonRpcError().code() == McpSchema.ErrorCodes.INTERNAL_ERROR
                    ? McpError.builder(McpSchema.ErrorCodes.INVALID_REQUEST)
                            .message("Invalid message format")
                            .build()
                    : error;
            out.writeStartObject()
                    .writeStringProperty("jsonrpc", "2.0")
                    .writePOJOProperty("error", shown.getJsonRpcError())
                    .writeEndObject();
        }
    }
}
