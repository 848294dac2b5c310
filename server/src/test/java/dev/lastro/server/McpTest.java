package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class McpTest {

    private static final String PING = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}";

    private final Stack stack = Shared.stack();
    private final String name = Stack.unique("tenant");
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client tenant = stack.tenant(name).in(collection);

    @Test
    void theSdksClientSearchesReadsInPagesAndAsks() {
        String text = "# Walruses\n\n"
                + IntStream.range(0, 1_500)
                        .mapToObj(i -> "🦭 Walrus number " + i + ".")
                        .collect(Collectors.joining(" "));
        tenant.index("zoo/walrus", Map.of("title", "Walruses", "url", "https://zoo.example/w", "text", text));
        try (McpSyncClient client = connect(tenant)) {
            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .containsExactly("search", "fetch", "ask");

            JsonNode results =
                    content(call(client, "search", Map.of("query", "walrus"))).get("results");
            assertThat(results)
                    .singleElement()
                    .extracting(
                            found -> found.get("id").asString(),
                            found -> found.get("url").asString())
                    .containsExactly("zoo/walrus", "https://zoo.example/w");

            JsonNode first = content(call(client, "fetch", Map.of("id", "zoo/walrus")));
            JsonNode second = content(call(
                    client,
                    "fetch",
                    Map.of("id", "zoo/walrus", "page", first.get("next_page").asInt())));
            assertThat(first.get("text").asString() + second.get("text").asString())
                    .isEqualTo(text);
            assertThat(second.has("next_page")).isFalse();

            JsonNode answer = content(call(client, "ask", Map.of("question", "Walrus number 7?")));
            assertThat(answer.get("status").asString()).isEqualTo("evidence_only");
            assertThat(answer.get("sources")).isNotEmpty();
        }
    }

    @Test
    void noToolReachesBeyondTheKeysScope() {
        tenant.index("board", Map.of("text", "walrus", "groups", List.of("board")));
        tenant.index("gone", Map.of("text", "walrus"));
        tenant.delete("gone", "");
        stack.newTenant().in(collection).index("theirs", Map.of("text", "walrus"));
        try (McpSyncClient outsider = connect(tenant);
                McpSyncClient member = connect(
                        stack.key(Map.of("tenant", name, "roles", List.of("read"), "groups", List.of("board"))))) {
            assertThat(content(call(outsider, "search", Map.of("query", "walrus")))
                            .get("results"))
                    .isEmpty();
            Stream.of("board", "gone", "theirs", "unknown")
                    .map(id -> call(outsider, "fetch", Map.of("id", id)))
                    .forEach(result -> {
                        assertThat(result.isError()).isTrue();
                        assertThat(result.content().toString()).contains("not_found");
                    });
            assertThat(call(outsider, "search", Map.of("query", "walrus", "groups", List.of("board")))
                            .isError())
                    .isTrue();
            assertThat(content(call(member, "fetch", Map.of("id", "board")))
                            .get("text")
                            .asString())
                    .isEqualTo("walrus");
        }
    }

    @Test
    void theRevisionWithNoHandshakeWorksToo() {
        tenant.index("a", Map.of("text", "walrus"));
        Map<String, ?> meta = Map.of(
                "io.modelcontextprotocol/protocolVersion",
                "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities",
                Map.of());
        Map<String, ?> call = Map.of(
                "name", "search", "arguments", Map.of("query", "walrus", "collection", collection), "_meta", meta);

        Reply reply = accepting(tenant)
                .with("MCP-Protocol-Version", "2026-07-28")
                .with("Mcp-Method", "tools/call")
                .with("Mcp-Name", "search")
                .post("/mcp", Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call));

        assertThat(reply.expect(200).each("/result/structuredContent/results", "id"))
                .containsExactly("a");
    }

    @Test
    void keysRolesRateLimitsAndOriginsAreChecked() {
        Client limited = accepting(stack.key(Map.of("tenant", name, "roles", List.of("read"), "rate_limit", 1)));

        accepting(stack.client(null)).post("/mcp", PING).expect(401);
        accepting(stack.key(Map.of("tenant", name, "roles", List.of("write"))))
                .post("/mcp", PING)
                .expect(403);
        accepting(tenant)
                .with("Origin", "http://localhost.example")
                .post("/mcp", PING)
                .expect(403);
        accepting(tenant)
                .with("Origin", "http://localhost:6274")
                .post("/mcp", PING)
                .expect(200);
        accepting(tenant).get("/mcp").expect(405);
        accepting(tenant).post("/mcp", PING + " ".repeat(300_000)).expect(413);
        accepting(tenant)
                .with("MCP-Protocol-Version", "1999-01-01")
                .post("/mcp", PING)
                .expect(400);
        assertThat(accepting(tenant).post("/mcp", "{").expect(400).body())
                .contains("\"error\"")
                .doesNotContain("stackTrace");
        await().until(() -> limited.post("/mcp", PING).status() == 429);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"initialize\", \"params\": 3}",
                "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\"}",
                "{\"jsonrpc\": \"2.0\", \"id\": null, \"method\": \"ping\"}"
            })
    void aMalformedMessageIsTheClientsError(String message) {
        Reply reply = accepting(tenant).post("/mcp", message);

        assertThat(reply.status()).isLessThan(500);
        assertThat(reply.body()).contains("\"error\"");
    }

    private static Client accepting(Client client) {
        return client.with("Accept", "application/json, text/event-stream");
    }

    private McpSchema.CallToolResult call(McpSyncClient client, String tool, Map<String, ?> given) {
        Map<String, Object> arguments = new HashMap<>(given);
        arguments.put("collection", collection);
        return client.callTool(
                McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    }

    private static JsonNode content(McpSchema.CallToolResult result) {
        assertThat(result.isError()).as(result.toString()).isFalse();
        return Client.JSON.valueToTree(result.structuredContent());
    }

    private static McpSyncClient connect(Client as) {
        McpSyncClient client = McpClient.sync(HttpClientStreamableHttpTransport.builder(as.url())
                        .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + as.key()))
                        .build())
                .requestTimeout(Duration.ofMinutes(1))
                .initializationTimeout(Duration.ofMinutes(1))
                .build();
        client.initialize();
        return client;
    }
}
