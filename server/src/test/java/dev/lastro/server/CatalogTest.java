package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lastro.consumer.indexing.CatalogCache;
import dev.lastro.consumer.indexing.CatalogSettings;
import dev.lastro.index.catalog.Catalog;
import dev.lastro.index.catalog.CatalogReader;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Metadata;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.dao.DataAccessException;

class CatalogTest {

    private static final Map<String, Object> CATALOG = Map.of(
            "sources",
                    List.of(Map.of(
                            "name",
                            "wiki",
                            "url_template",
                            "https://wiki.example.org/{id}",
                            "language",
                            "pt",
                            "metadata",
                            Map.of("team", "docs", "year", 2020))),
            "entries",
                    List.of(
                            Map.of(
                                    "id",
                                    "faq/a b",
                                    "source",
                                    "wiki",
                                    "title",
                                    "Trocas",
                                    "metadata",
                                    Map.of("year", 2024, "owner", "ana@example.org")),
                            Map.of("id", "own", "source", "wiki", "title", "Unused"),
                            Map.of("id", "private", "tenant", "somebody-else", "title", "Secret")));

    private final Stack stack = Shared.stack();
    private final Client tenant = Shared.mockTenant();
    private final Client admin = stack.admin().in(tenant.collection()).with("Lastro-Tenant", "*");

    @Test
    void aDocumentGetsWhatItDidNotBringFromItsEntryAndThenItsSource() {
        assertThat(admin.post("catalog", CATALOG).number("/changed")).isEqualTo(4);
        assertThat(admin.post("catalog", CATALOG).number("/changed")).isZero();

        tenant.index("faq/a b", Map.of("text", "pedidos"));
        tenant.index(
                "own",
                Map.of(
                        "text",
                        "x",
                        "title",
                        "Mine",
                        "url",
                        "https://example.org",
                        "metadata",
                        Map.of("team", "legal")));
        tenant.index("private", Map.of("text", "y"));

        assertThat(shown())
                .containsExactlyInAnyOrder(
                        "faq/a b | Trocas | https://wiki.example.org/faq/a%20b | {\"team\":\"docs\",\"year\":2024,\"owner\":\"[EMAIL]\"}",
                        "own | Mine | https://example.org | {\"team\":\"legal\",\"year\":2020}", "private |  |  | {}");
        assertThat(stack.sql("select language from passages where text = 'pedidos'")
                        .query(String.class)
                        .list())
                .contains("portuguese");
    }

    @Test
    void aChangeReachesIndexedDocumentsAndEmbedsOnlyWhereTheTitleChanged() {
        tenant.index("faq/a b", Map.of("text", "retitled text"));
        tenant.index("own", Map.of("text", "untouched text", "title", "Mine"));
        Shared.PROVIDER.forgetCalls();

        admin.post("catalog", CATALOG).expect(200);

        await().untilAsserted(() -> assertThat(shown()).allMatch(hit -> hit.contains("wiki.example.org")));
        assertThat(Shared.PROVIDER.inputs())
                .filteredOn(input -> input.endsWith(" text"))
                .singleElement()
                .asString()
                .contains("Trocas", "retitled");

        admin.post("catalog", Map.of("entries", List.of(Map.of("id", "own", "delete", true))))
                .expect(200);
        await().untilAsserted(() -> assertThat(shown()).contains("own | Mine |  | {}"));
    }

    @Test
    void aChangeReachesADocumentThatIsBeingEmbedded() {
        tenant.index("first", Map.of("text", ""));
        Shared.PROVIDER.hang();
        try {
            tenant.put("faq/a b", Map.of("text", "in flight")).expect(202);
            await().until(() -> Shared.PROVIDER.inputs().contains("in flight"));
            admin.post("catalog", CATALOG).expect(200);
        } finally {
            Shared.PROVIDER.heal();
        }

        tenant.awaitState("faq/a b", "indexed");
        assertThat(shown()).singleElement().asString().contains("Trocas");
    }

    @Test
    void theCommandLineLoadsCsvAndJsonlAndNamesTheLineOfABadRecord(@TempDir Path folder) throws IOException {
        Path sources = Files.writeString(
                folder.resolve("sources.csv"),
                "\uFEFFName;URL_Template;team\r\nwiki;https://wiki.example.org/{id};docs\r\n");
        Path entries = Files.writeString(
                folder.resolve("entries.jsonl"),
                "{\"id\": 7, \"source\": \"wiki\", \"title\": \"Seven\", \"year\": 2024}\n");
        Path bad = Files.writeString(folder.resolve("bad.csv"), "id,source\n8,wiki\n9,wikki\n");

        for (Path file : List.of(sources, entries)) {
            stack.cli(tenant, "catalog", "load", "--tenant", "*", file.toString(), "--collection", tenant.collection())
                    .expect(0);
        }
        tenant.index("7", Map.of("text", "walrus"));

        assertThat(shown())
                .containsExactly("7 | Seven | https://wiki.example.org/7 | {\"team\":\"docs\",\"year\":2024}");
        assertThat(stack.cli(
                                tenant,
                                "catalog",
                                "load",
                                "--tenant",
                                "*",
                                bad.toString(),
                                "--collection",
                                tenant.collection())
                        .err())
                .contains("line 3", "wikki");
    }

    @Test
    void aFilesOwnTitleShowsOnlyWhileTheCatalogHasNone() {
        admin.post("catalog", Map.of("entries", List.of(Map.of("id", "page", "title", "Catalogued"))))
                .expect(200);
        tenant.send("PUT", "files/page?wait=60s", "<html><title>Untitled 1</title><p>walrus".getBytes(UTF_8))
                .expect(200);
        assertThat(tenant.everything().each("/hits", "title")).containsExactly("Catalogued");

        stack.cli(tenant, "catalog", "clear", "--yes", "--collection", tenant.collection())
                .expect(0);

        await().untilAsserted(() ->
                assertThat(tenant.everything().each("/hits", "title")).containsExactly("Untitled 1"));
    }

    @Test
    void anEntryIsForTheRequestsTenantAloneAndForNobodyByDefault() {
        Client acme = stack.tenant("acme").in(tenant.collection());
        Client nameless = stack.admin().in(tenant.collection());
        Map<String, Object> entry = Map.of("entries", List.of(Map.of("id", "a", "title", "Merger")));

        assertThat(nameless.post("catalog", entry).expect(400).text("/detail")).contains("Lastro-Tenant");
        nameless.with("Lastro-Tenant", "acme").post("catalog", entry).expect(200);

        List.of(acme, tenant).forEach(each -> each.index("a", Map.of("text", "walrus")));
        assertThat(acme.everything().each("/hits", "title")).containsExactly("Merger");
        assertThat(tenant.everything().each("/hits", "title")).containsExactly("");
    }

    @Test
    void aBadItemRefusesTheRequestAndIsNamed() {
        Reply reply = admin.post(
                "catalog", Map.of("entries", List.of(Map.of("id", "a"), Map.of("id", "b", "source", "wikki"))));

        assertThat(reply.expect(400).text("/detail")).contains("entries[1]", "wikki");
        assertThat(admin.get("catalog").number("/entries")).isZero();
    }

    @Test
    void theCacheGivesWhatDirectLookUpsDoBuildsOnceAndDoesNotThrash() {
        String other = stack.newCollection(Map.of("model", "mock"));
        admin.post("catalog", CATALOG).expect(200);
        admin.in(other).post("catalog", CATALOG).expect(200);
        MeterRegistry meters = new SimpleMeterRegistry();
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        CatalogCache cached = cache(Set.of("*"), meters, now);
        CatalogCache direct = cache(Set.of(), new SimpleMeterRegistry(), now);

        List<CompletableFuture<List<Content>>> racing = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> fill(cached, tenant.collection()), Thread::startVirtualThread))
                .limit(8)
                .toList();
        assertThat(racing.stream().map(CompletableFuture::join)).containsOnly(fill(direct, tenant.collection()));
        for (int i = 0; i < 5; i++) {
            assertThat(fill(cached, other)).isEqualTo(fill(cached, tenant.collection()));
        }
        assertThat(rebuilds(meters)).isEqualTo(Map.of("first", 1.0));

        admin.post("catalog", Map.of("entries", List.of(Map.of("id", "faq/a b", "title", "New"))))
                .expect(200);
        assertThat(fill(cached, tenant.collection()).getFirst().title()).isEqualTo("New");
        now.set(Instant.EPOCH.plusSeconds(6));
        fill(cached, other);
        assertThat(rebuilds(meters)).isEqualTo(Map.of("first", 1.0, "changed", 1.0, "replaced", 1.0));
    }

    @Test
    void aFailedRebuildFailsTheJobAndNeverServesTheOldSnapshot() {
        admin.post("catalog", CATALOG).expect(200);
        CatalogCache cache = cache(Set.of("*"), new SimpleMeterRegistry(), new AtomicReference<>(Instant.EPOCH));
        fill(cache, tenant.collection());
        admin.post("catalog", Map.of("entries", List.of(Map.of("id", "faq/a b", "title", "New"))))
                .expect(200);

        stack.sql("alter table catalog_sources rename to catalog_sources_away").update();
        try {
            assertThatThrownBy(() -> fill(cache, tenant.collection())).isInstanceOf(DataAccessException.class);
        } finally {
            stack.sql("alter table catalog_sources_away rename to catalog_sources")
                    .update();
        }

        assertThat(fill(cache, tenant.collection()).getFirst().title()).isEqualTo("New");
    }

    private CatalogCache cache(Set<String> collections, MeterRegistry meters, AtomicReference<Instant> now) {
        return new CatalogCache(
                stack.api().context().getBean(CatalogReader.class),
                new CatalogSettings(collections, 1, Duration.ofSeconds(5)),
                meters,
                now::get);
    }

    private List<Content> fill(CatalogCache cache, String collection) {
        CollectionView view = stack.api()
                .context()
                .getBean(CollectionStore.class)
                .find(collection)
                .orElseThrow();
        Map<DocumentKey, Content> documents = new LinkedHashMap<>();
        Stream.of("faq/a b", "own", "private", "unknown")
                .forEach(id -> documents.put(new DocumentKey(collection, "acme", id), Content.of("text")));
        documents.put(
                new DocumentKey(collection, "acme", "sourced"),
                new Content("text", null, null, Metadata.EMPTY, null, null, "wiki"));
        Catalog catalog = cache.catalogFor(view, documents);
        return documents.entrySet().stream()
                .map(document -> catalog.fill(document.getKey(), document.getValue()))
                .toList();
    }

    private static Map<String, Double> rebuilds(MeterRegistry meters) {
        return meters.find("lastro.catalog.rebuilds").counters().stream()
                .filter(counter -> counter.count() > 0)
                .collect(Collectors.toMap(counter -> counter.getId().getTag("reason"), Counter::count));
    }

    private List<String> shown() {
        return tenant.everything()
                .json()
                .get("hits")
                .valueStream()
                .map(hit -> String.join(
                        " | ",
                        hit.get("document_id").asString(),
                        hit.get("title").asString(""),
                        hit.get("url").asString(""),
                        hit.get("metadata").toString()))
                .toList();
    }
}
