package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.index.key.Keys;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.Write;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

class AccessTest {

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");
    private final Client tenant = stack.tenant(tenantName);

    @Test
    void everyRouteButTheProbesAndThePagesRefusesACallerWithoutAKey() {
        RequestMappingHandlerMapping routes =
                stack.api().context().getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class);
        Client nobody = stack.client(null);
        Map<String, Integer> statuses = new TreeMap<>();
        routes.getHandlerMethods()
                .keySet()
                .forEach(route -> route.getMethodsCondition()
                        .getMethods()
                        .forEach(method -> route.getPatternValues()
                                .forEach(path -> statuses.put(
                                        method + " " + path,
                                        nobody.send(method.name(), path.replaceAll("\\{[^}]*}", "1"), "{}")
                                                .status()))));

        assertThat(statuses).hasSizeGreaterThan(20);
        assertThat(statuses.keySet().stream().filter(route -> statuses.get(route) != 401))
                .contains("GET /healthz", "GET /ready")
                .allMatch(route -> route.matches("\\w+ /(healthz|ready|docs|console).*"));
        nobody.get("/actuator/prometheus").expect(401);
        stack.admin().get("/actuator/prometheus").expect(404);
    }

    @Test
    void aKeyIsStoredHashedAndStopsWhenRevokedEvenByAnotherProcess() {
        Reply created = stack.admin()
                .post("/v1/keys", Map.of("tenant", tenantName, "roles", List.of("read")))
                .expect(201);
        Client reader = stack.client(created.text("/key"));
        reader.get("documents").expect(200);
        assertThat(stack.sql("select k::text from api_keys k")
                        .query(String.class)
                        .list())
                .isNotEmpty()
                .noneMatch(row -> row.contains(reader.key()));
        assertThat(stack.admin().get("/v1/keys").body())
                .contains(created.text("/id"))
                .doesNotContain(reader.key());

        stack.api().context().getBean(Keys.class).revoke(created.text("/id"));

        await().untilAsserted(
                        () -> assertThat(reader.get("documents").text("/code")).isEqualTo("unauthorized"));
        stack.admin().send("DELETE", "/v1/keys/" + created.text("/id"), null).expect(204);
        stack.admin().send("DELETE", "/v1/keys/nothing", null).expect(404);
    }

    @Test
    void eachRoleDoesOnlyItsOwnWork() {
        Client reader = stack.key(Map.of("tenant", tenantName, "roles", List.of("read")));
        Client writer = stack.key(Map.of("tenant", tenantName, "roles", List.of("write")));
        Client observer = stack.key(Map.of("tenant", "*", "roles", List.of("observe")));

        reader.put("a", Map.of("text", "x")).expect(403);
        writer.post("search", Map.of("query", "x")).expect(403);
        tenant.get("/v1/status").expect(403);
        observer.get("/v1/status").expect(200);
        observer.post("/v1/dead-letters/discard", Map.of("all", true)).expect(403);
        observer.get("/v1/dead-letters/1/body").expect(403);
        stack.admin()
                .post("/v1/keys", Map.of("tenant", "acme", "roles", List.of("admin")))
                .expect(400);
    }

    @Test
    void aKeyForEveryTenantMustNameOneAndNoOtherKeyMayNameAnother() {
        tenant.index("a", Map.of("text", "walrus"));

        assertThat(stack.admin()
                        .post("search", Map.of("query", "walrus"))
                        .expect(400)
                        .text("/code"))
                .isEqualTo("tenant_required");
        assertThat(stack.admin().with("Lastro-Tenant", tenantName).find("walrus"))
                .containsExactly("a");
        stack.newTenant()
                .with("Lastro-Tenant", tenantName)
                .post("search", Map.of("query", "walrus"))
                .expect(403);
    }

    @Test
    void anotherTenantLearnsNothingOfADocumentOrItsReceipt() {
        String writeId = tenant.index("a", Map.of("text", "walrus")).text("/write_id");
        Client other = stack.newTenant();

        other.document("a").expect(404);
        assertThat(other.everything().each("/hits", "text")).isEmpty();
        assertThat(other.get("documents").each("/items", "id")).isEmpty();
        assertThat(other.post("receipts", Map.of("write_ids", List.of(writeId))).each("/results", "id"))
                .isEmpty();
        assertThat(tenant.post("receipts", Map.of("write_ids", List.of(writeId)))
                        .each("/results", "id"))
                .containsExactly("a");
    }

    @Test
    void aKeyWithGroupsReachesNothingBeyondThem() {
        tenant.index("open", Map.of("text", "walrus"));
        tenant.index("hr", Map.of("text", "walrus", "groups", List.of("hr")));
        Client sales =
                stack.key(Map.of("tenant", tenantName, "roles", List.of("read", "write"), "groups", List.of("sales")));
        sales.index("own", Map.of("text", "walrus"));

        assertThat(sales.find("walrus")).containsExactlyInAnyOrder("open", "own");
        assertThat(tenant.find("walrus")).as("what it writes takes its groups").containsExactly("open");
        assertThat(sales.get("documents").each("/items", "id")).containsExactly("open", "own");
        sales.post("search", Map.of("query", "walrus", "groups", List.of("hr"))).expect(403);
        sales.document("hr").expect(404);
        sales.put("hr", Map.of("text", "mine")).expect(403);
        sales.delete("hr", "").expect(403);
        sales.put("new", Map.of("text", "x", "groups", List.of("hr"))).expect(403);
    }

    @Test
    void theWorkerHoldsAConfinedWriterToItsGroupsWhenTheApiCouldNot() {
        tenant.index("hr", Map.of("text", "walrus", "groups", List.of("hr"), "version", 1));
        UUID writeId = UUID.randomUUID();
        Write deletion = new Write(
                new DocumentKey("default", tenantName, "hr"),
                Version.numbered(2),
                new Change.Delete(),
                1,
                writeId,
                List.of("sales"));

        stack.api()
                .context()
                .getBean(AmqpLastroProducer.class)
                .send(deletion, Lane.LIVE)
                .join();

        assertThat(tenant.post("receipts?wait=60s", Map.of("write_ids", List.of(writeId)))
                        .each("/results", "error/code"))
                .containsExactly("forbidden");
        assertThat(tenant.document("hr").text("/state")).isEqualTo("indexed");
        assertThat(tenant.search(Map.of("query", "walrus", "groups", List.of("hr")))
                        .each("/hits", "document_id"))
                .containsExactly("hr");
    }
}
