package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.model.DeletionRequest;
import dev.lastro.client.model.TenantStatus;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A tenant's whole life: listed, exported, deleted in part, and erased. */
class TenantsTest {

    private final Stack stack = Shared.stack();
    private final String name = Stack.unique("erasable");
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client tenant = stack.tenant(name).in(collection);
    private final Client admin = stack.admin().in(collection);

    @Test
    void theListHasEachTenantsSizeBacklogAndWeight() {
        tenant.index("a", Map.of("text", "walrus"));
        tenant.index("gone", Map.of("text", "seal"));
        tenant.delete("gone", "?wait=60s").expect(200);
        stack.cli(admin, "tenants", "weight", name, "3").expect(0);
        Shared.PROVIDER.hangOn(name);
        try {
            tenant.put("b", Map.of("text", name)).expect(202);

            await().untilAsserted(() -> assertThat(
                            admin.typed().admin().collection(collection).tenants())
                    .singleElement()
                    .matches(status -> status.lagSeconds() > 0)
                    .extracting(
                            TenantStatus::tenant,
                            TenantStatus::documents,
                            TenantStatus::passages,
                            TenantStatus::pending,
                            TenantStatus::weight)
                    .containsExactly(name, 1L, 1L, 1L, 3));
        } finally {
            Shared.PROVIDER.release();
        }
        assertThat(stack.cli(admin, "tenants").expect(0)).contains(name);
        tenant.get("/v1/tenants").expect(403);
        admin.send("PUT", "/v1/tenants/" + name, Map.of("weight", 0)).expect(400);
    }

    @Test
    void anErasedTenantIsHiddenAtOnceAndLeavesNothingInTheDatabase() {
        String secret = name + "secret";
        Client other = stack.newTenant().in(collection);
        other.index("a", Map.of("text", "walrus"));
        tenant.index(secret + "-a", Map.of("text", secret + " walrus"));
        tenant.index(secret + "-b", Map.of("text", secret + " seal"));
        tenant.send("PUT", "files/" + secret + ".bin?wait=60s", new byte[9 << 20]);
        Client operator = admin.with("Lastro-Tenant", name);
        operator.post("catalog", Map.of("entries", List.of(Map.of("id", secret + "-a", "title", secret))))
                .expect(200);
        admin.send(
                        "PUT",
                        "golden",
                        Map.of(
                                "questions",
                                List.of(Map.of(
                                        "question", secret, "tenant", name, "expected", List.of(secret + "-a")))))
                .expect(200);
        admin.typed().admin().setWeight(name, 2);
        assertThat(tenant.find("walrus")).hasSize(1);
        String queued = Wire.upsert(collection, name, secret + "-queued", secret);
        Wire.publish(stack, "live", Wire.upsert("no such name", name, "a", secret));
        await().until(() ->
                stack.sql("select count(*) from letters where tenant is null and position(?::bytea in body) > 0")
                                .param(secret)
                                .query(Long.class)
                                .single()
                        == 1);
        await().until(() -> tablesWith(name)
                .containsAll(List.of("traces", "costs", "letters", "term_frequencies", "spooled_files")));

        admin.send("DELETE", "/v1/tenants/" + name, null).expect(202);

        assertThat(operator.everything().each("/hits", "text")).isEmpty();
        operator.document(secret + "-a").expect(404);
        assertThat(operator.get("export").expect(200).body()).isEmpty();
        assertThat(admin.get("/v1/dead-letters?tenant=" + name).each("/items", "id"))
                .isEmpty();
        assertThat(operator.put("new", Map.of("text", "otter")).expect(409).text("/code"))
                .isEqualTo("tenant_erasing");
        tenant.get("documents").expect(401);
        await().until(() -> !admin.get("/v1/tenants").each("/items", "tenant").contains(name));
        Wire.publish(stack, "live", queued, queued.replace("\"text\"", "\"txet\""));
        assertThat(operator.find("walrus")).isEmpty();
        other.index("b", Map.of("text", "seal"));
        await().until(() -> admin.get("/v1/status").number("/lanes/live/depth") == 0);
        admin.get("/v1/traces").expect(200);
        assertThat(tablesWith(name)).isEmpty();
        assertThat(other.find("walrus")).containsExactly("a");

        operator.index("new", Map.of("text", "otter"));
        assertThat(operator.find("otter")).containsExactly("new");
    }

    @Test
    void aNameInThePathIsTakenWhole() {
        tenant.index("a", Map.of("text", "walrus"));
        List<String> others = List.of(name + ";old", name + "/São Paulo");
        others.forEach(other -> stack.tenant(other).in(collection).index("a", Map.of("text", "seal")));

        admin.send("DELETE", "/v1/tenants/" + others.getFirst(), null).expect(202);
        stack.cli(admin, "tenants", "erase", others.getLast(), "--yes").expect(0);

        await().untilAsserted(() ->
                assertThat(admin.get("tenants").each("/items", "tenant")).containsExactly(name));
        assertThat(tenant.find("walrus")).containsExactly("a");
    }

    @Test
    void aDeletedCollectionsNameIsFreeAtOnceAndItsQueuedWritesAreDropped() {
        tenant.index("old", Map.of("text", name + " walrus"));
        String queued = Wire.upsert(collection, name, "queued", "walrus");
        Stack.Command unconfirmed = stack.cli(admin, "collections", "delete", collection);
        assertThat(unconfirmed.exit()).isOne();
        assertThat(unconfirmed.err()).contains("1 document of 1 tenant");

        stack.cli(admin, "collections", "delete", collection, "--yes").expect(0);

        tenant.post("search", Map.of("query", "walrus")).expect(404);
        assertThat(admin.get("/v1/collections").each("/items", "name"))
                .noneMatch(listed -> listed.equals(collection) || listed.startsWith("deleted"));
        admin.send("PUT", "", Map.of("model", "mock")).expect(200);
        Wire.publish(stack, "live", queued);
        tenant.index("new", Map.of("text", "walrus"));
        await().until(() -> admin.get("/v1/status").number("/lanes/live/depth") == 0);
        assertThat(tenant.find("walrus")).containsExactly("new");
        await().untilAsserted(() -> assertThat(tablesWith(name + " walrus")).isEmpty());
        await().until(() -> stack.sql("select count(*) from collections where deleted_name = ?")
                        .param(collection)
                        .query(Long.class)
                        .single()
                == 0);
    }

    @Test
    void deletionsKeepToTheirPrefixFilterAndGroups() {
        tenant.batch(
                "?wait=60s",
                IntStream.range(0, 450)
                        .mapToObj(i -> Map.of("id", "50%/" + i, "text", "walrus " + i))
                        .toList());
        tenant.index("50%/secret", Map.of("text", "walrus", "groups", List.of("board")));
        tenant.index("500", Map.of("text", "walrus", "metadata", Map.of("year", 2020)));
        tenant.index("501", Map.of("text", "walrus", "metadata", Map.of("year", 2030)));
        Client staff = stack.key(Map.of("tenant", name, "roles", List.of("write"), "groups", List.of("staff")))
                .in(collection);

        assertThat(stack.cli(staff, "delete", "--collection", collection, "--prefix", "50%/", "--dry-run")
                        .expect(0))
                .contains("450 documents");
        assertThat(stack.cli(staff, "delete", "--collection", collection, "--prefix", "50%/", "--yes")
                        .expect(0))
                .contains("Deleted 450 documents");
        assertThat(staff.typed()
                        .collection(collection)
                        .deleteAll(DeletionRequest.ofFilter(Map.of("year", Map.of("$lt", 2025)))))
                .isOne();

        assertThat(tenant.findAs("walrus", "board")).containsExactlyInAnyOrder("50%/secret", "501");
        List.of(
                        Map.of(),
                        Map.of("prefix", ""),
                        Map.of("filter", Map.of()),
                        Map.of("filter", Map.of("$or", List.of(Map.of()))))
                .forEach(everything -> staff.post("deletions", everything).expect(400));
    }

    @Test
    void anExportLoadedIntoAnEmptyCollectionSearchesTheSame(@TempDir Path folder) throws IOException {
        tenant.batch(
                "?wait=60s",
                IntStream.range(0, 250)
                        .mapToObj(i -> Map.of("id", "filler-" + i, "text", "penguin " + i))
                        .toList());
        tenant.index(
                "a",
                Map.of(
                        "text",
                        "# Walrus\n\nAs morsas não voam.",
                        "title",
                        "Morsas",
                        "url",
                        "https://zoo.example/a",
                        "metadata",
                        Map.of("price", new BigDecimal("1.10")),
                        "language",
                        "pt",
                        "version",
                        7));
        tenant.index("b", Map.of("text", "A walrus for the board", "groups", List.of("board", "audit")));
        tenant.send("PUT", "files/c.md?wait=60s", "---\ntitle: Seals\n---\nNo walrus.".getBytes(UTF_8))
                .expect(200);
        Client copy = tenant.in(stack.newCollection(Map.of("model", "mock")));

        Path file = Files.writeString(
                folder.resolve("export.jsonl"),
                stack.cli(tenant, "export", "--collection", collection).expect(0));
        stack.cli(copy, "ingest", "--collection", copy.collection(), file.toString())
                .expect(0);

        assertThat(hitsIn(copy)).hasSize(3).isEqualTo(hitsIn(tenant));
        assertThat(copy.document("a").number("/version")).isEqualTo(7);
        assertThat(linesFor("audit")).hasSize(253).anyMatch(line -> line.contains("[\"audit\"]"));
        assertThat(linesFor("staff")).hasSize(252).noneMatch(line -> line.contains("board"));
    }

    private List<String> linesFor(String group) {
        List<String> lines = new ArrayList<>();
        stack.key(Map.of("tenant", name, "roles", List.of("read"), "groups", List.of(group)))
                .typed()
                .collection(collection)
                .export(lines::add);
        return lines;
    }

    private static Set<List<String>> hitsIn(Client reader) {
        return reader.search(Map.of("query", "walrus", "mode", "keyword", "groups", List.of("board")))
                .json()
                .get("hits")
                .valueStream()
                .map(hit -> Stream.of("document_id", "title", "url", "metadata", "text", "start", "end")
                        .map(field -> hit.path(field).toString())
                        .toList())
                .collect(Collectors.toSet());
    }

    /** Rows are read as text, in which bytes are hexadecimal. */
    private List<String> tablesWith(String text) {
        return stack
                .sql(
                        "select relname from pg_class where relkind in ('r', 'p') and not relispartition and relnamespace = current_schema()::regnamespace")
                .query(String.class)
                .list()
                .stream()
                .filter(table -> stack.sql("select exists (select from " + table + " t where t::text ~ ?)")
                        .param("(" + text + "|" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + ")(?!\\d)")
                        .query(Boolean.class)
                        .single())
                .toList();
    }
}
