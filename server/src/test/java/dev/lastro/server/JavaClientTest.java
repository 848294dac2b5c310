package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.AdminClient;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.DeadLetterClient;
import dev.lastro.client.LastroClient;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.CalibrationRequest;
import dev.lastro.client.model.CalibrationRequest.LabelledPair;
import dev.lastro.client.model.CatalogRequest;
import dev.lastro.client.model.CatalogRequest.EntryFields;
import dev.lastro.client.model.CatalogRequest.SourceFields;
import dev.lastro.client.model.Claim;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.CostFilter;
import dev.lastro.client.model.DeadLetter;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.DeadLetterSelection;
import dev.lastro.client.model.DeletionRequest;
import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Finding;
import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.GoldenRequest;
import dev.lastro.client.model.GoldenRequest.GoldenQuestion;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.client.model.KeyReply;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.ModelSummary;
import dev.lastro.client.model.OwnKey;
import dev.lastro.client.model.RebuildRequest;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Receipt.WriteStatus;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.client.model.TenantStatus;
import dev.lastro.client.model.TraceFilter;
import dev.lastro.client.model.TraceRecord;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** A tour of the Java client against a real API, which has to touch every route. */
class JavaClientTest {
    private static final WriteOptions WAIT = WriteOptions.waiting(Duration.ofSeconds(60));

    private final Stack stack = Shared.stack();
    private final String tenant = Stack.unique("São Paulo");
    private final String name = Stack.unique("tour");
    private final LastroClient operator =
            LastroClient.builder(stack.api().url(), Stack.ADMIN_KEY).build();
    private final AdminClient admin = operator.admin();
    private final CollectionAdminClient settings = admin.collection(name);

    @AfterEach
    void close() {
        operator.close();
    }

    @Test
    void everyRouteHasATypedCall(@TempDir Path folder) throws IOException {
        Map<String, Long> before = callsByRoute();
        assertThat(settings.put(CollectionRequest.builder()
                                .model("mock")
                                .exempt(List.of("owner"))
                                .build())
                        .redact()
                        .exempt())
                .containsExactly("owner");
        KeyReply key =
                admin.createKey(KeyRequest.of(tenant, Role.READ, Role.WRITE).withName("tour"));

        try (LastroClient service =
                LastroClient.builder(stack.api().url(), key.key()).build()) {
            assertThat(service.ownKey()).isEqualTo(new OwnKey(key.id(), tenant, List.of("read", "write"), null));
            write(service.collection(name), Files.writeString(folder.resolve("a.md"), "# Salaries\n\nPaid monthly."));
            read(service);
            workDeadLetters(service.collection(name));
        }
        keepCatalogAndCaches();
        rebuild();
        watch();
        admin.revokeKey(key.id());
        assertThat(admin.keys()).anyMatch(each -> each.id().equals(key.id()) && each.revokedAt() != null);

        endTheTenant();

        assertThat(before).hasSizeGreaterThan(40);
        await().untilAsserted(() -> assertThat(callsByRoute())
                .allSatisfy((route, calls) -> assertThat(calls).as(route).isGreaterThan(before.get(route))));
    }

    private void endTheTenant() {
        CollectionClient collection = operator.inTenant(tenant).collection(name);
        List<String> lines = new ArrayList<>();
        collection.export(lines::add);
        assertThat(lines).anyMatch(line -> line.contains("Refunds take five days."));
        assertThat(collection.deleteAll(DeletionRequest.ofPrefix("faq/"))).isOne();
        admin.setWeight(tenant, 2);
        assertThat(settings.tenants()).extracting(TenantStatus::weight).containsExactly(2);
        assertThat(admin.models()).contains(new ModelSummary("mock"));
        admin.eraseTenant(tenant);
        settings.delete();
        await().untilAsserted(() ->
                assertThat(admin.tenants()).noneMatch(each -> each.tenant().equals(tenant)));
    }

    private void write(CollectionClient collection, Path file) throws IOException {
        WriteRequest refunds = WriteRequest.upsert("faq/../é; +%")
                .text("🙂 Refunds take five days.")
                .title("Refunds")
                .metadata(Map.of("fee", new BigDecimal("0.12345678901234567890123")))
                .build();
        assertThat(collection.write(refunds, WAIT).embedded()).isOne();
        assertThat(collection.document(refunds.id()).orElseThrow().groups()).isNull();
        assertThat(collection.document("none")).isEmpty();

        List<Receipt> batch = collection.writeAll(
                List.of(
                        WriteRequest.upsert("..").text("Dots").build(),
                        WriteRequest.upsert("b").text("Boots").build(),
                        WriteRequest.upsert("c").build()),
                WriteOptions.DEFAULT.inBulk());
        assertThat(batch.getLast().error().code()).isEqualTo("invalid");
        assertThat(collection.receipts(
                        List.of(batch.get(0).writeId(), batch.get(1).writeId()), WAIT.waitTime()))
                .extracting(Receipt::outcome)
                .containsExactly(WriteStatus.INDEXED, WriteStatus.INDEXED);
        assertThat(collection.write(WriteRequest.delete(".."), WAIT).id()).isEqualTo("..");
        assertThat(operator.inTenant(tenant).collection(name).purge("b").outcome())
                .isEqualTo(WriteStatus.DELETED);

        WriteRequest restricted = WriteRequest.upsert("pay")
                .version(3)
                .groups(List.of("hr, europe"))
                .metadata(Map.of("year", 2030))
                .build();
        assertThat(collection.upload(restricted, file, WAIT).version()).isEqualTo(3);
        assertThat(collection.advice()).isEmpty();
        assertThat(collection.passages("pay")).isEmpty();
        assertThat(collection.passages("pay", "hr, europe"))
                .singleElement()
                .matches(passage -> passage.text().contains("monthly"));
        assertThat(collection.documents("", DocumentStatus.State.INDEXED).withPageSize(1))
                .extracting(DocumentStatus::id)
                .containsExactly(refunds.id(), "pay");
    }

    private void read(LastroClient service) {
        record Fields(BigDecimal fee) {}
        CollectionClient collection = service.collection(name);
        SearchReply found = collection.search(SearchRequest.builder("refunds")
                .mode(SearchMode.KEYWORD)
                .filter(Map.of("fee", Map.of("$lt", 1)))
                .build());
        assertThat(found.hits().getFirst().metadata().as(Fields.class).fee()).isEqualTo("0.12345678901234567890123");

        AnswerReply.Source source =
                collection.ask("Refunds take how many days?").evidence().getFirst();
        assertThat(source.highlights().getFirst().in(source.hit().text())).isEqualTo("🙂 Refunds take five days.");
        assertThat(source.hit().metadata()).isEqualTo(found.hits().getFirst().metadata());

        assertThat(service.verify("", List.of("Refunds take five days."), "They take 9 days [1].")
                        .claims())
                .extracting(Claim::flaw)
                .containsExactly("figure");

        assertThat(service.traces().find(found.traceId()).orElseThrow().tenant())
                .isEqualTo(tenant);
        assertThat(service.traces().requests(found.traceId())).hasSize(1);
        assertThat(operator.traces().list(TraceFilter.ALL.withTenant(tenant)).withPageSize(1))
                .extracting(TraceRecord::kind)
                .containsExactly("verify", "answer", "search");
        assertThat(operator.traces()
                        .summary(TraceFilter.ALL.withTenant(tenant))
                        .searches()
                        .requests())
                .isOne();
        assertThatExceptionOfType(RequestRefusedException.class)
                .isThrownBy(() -> service.collection("none").document("a"))
                .matches(refused -> refused.code() == ErrorCode.UNKNOWN_COLLECTION);
    }

    private void workDeadLetters(CollectionClient collection) {
        assertThat(collection
                        .write(
                                WriteRequest.upsert("late")
                                        .text("Too late")
                                        .deliverBy(Instant.EPOCH)
                                        .build(),
                                WAIT)
                        .error()
                        .code())
                .isEqualTo("overdue");
        DeadLetterClient letters = admin.deadLetters();
        DeadLetterFilter own = DeadLetterFilter.ALL.withTenant(tenant).withSince(Instant.EPOCH);
        long id = letters.list(own).iterator().next().id();
        assertThat(letters.causes(own)).extracting(DeadLetter.Cause::code).containsExactly("overdue");
        assertThat(letters.get(id).letter().documentId()).isEqualTo("late");
        assertThat(letters.body(id)).asString(UTF_8).contains("Too late");
        assertThat(letters.replay(DeadLetterSelection.matching(own).asDryRun())).isOne();
        assertThat(letters.discard(DeadLetterSelection.ofIds(List.of(id)))).isOne();
        assertThat(letters.history(id)).extracting(DeadLetter.Event::event).contains("discarded");
    }

    private void keepCatalogAndCaches() {
        assertThat(settings.editCatalog(CatalogRequest.of(
                        List.of(SourceFields.named("wiki").withUrlTemplate("https://example.com/{id}")),
                        List.of(EntryFields.of(tenant, "x").withSource("wiki")))))
                .isEqualTo(2);
        assertThat(settings.catalog().entries()).isOne();
        assertThat(settings.clearCatalog()).isEqualTo(2);
        assertThat(settings.calibrateCache(CalibrationRequest.of(List.of(new LabelledPair("a cat", "a cat", true))))
                        .items())
                .isNotEmpty();
        assertThat(settings.disableSemanticCache()).isEqualTo(settings.cache());
        assertThat(settings.clearCache(tenant)).isZero();
    }

    private void rebuild() {
        GoldenSet golden = settings.replaceGolden(
                GoldenRequest.of(List.of(new GoldenQuestion("refunds", tenant, null, List.of("none")))));
        assertThat(settings.golden()).isEqualTo(golden);
        int first = settings.settings().generation();
        int second =
                settings.rebuild(RebuildRequest.LIKE_ACTIVE.withMaxTokens(64)).generation();
        await().until(() -> settings.generations().getLast().state() == GenerationState.READY);
        assertThatExceptionOfType(RequestRefusedException.class)
                .isThrownBy(() -> settings.switchTo(second, false))
                .matches(refused -> !refused.problem().gate().passed());
        assertThat(settings.switchTo(second, true).previous()).isEqualTo(first);
        settings.dropGeneration(first);
        assertThat(admin.collections())
                .anyMatch(each -> each.name().equals(name) && each.generations().size() == 1);
    }

    private void watch() {
        assertThat(operator.isAlive()).isTrue();
        assertThat(operator.readiness().dependencies()).containsEntry("postgres", "up");
        assertThat(admin.status().workers()).isNotEmpty();
        assertThat(admin.setPaused("bulk", false).paused()).isFalse();
        assertThat(admin.capacity(Duration.ofMillis(1_500)).lanes().get("live").toleratedWaitSeconds())
                .isEqualTo(1.5);
        assertThat(admin.doctor(Duration.ofSeconds(30)).findings())
                .anyMatch(finding -> finding.status() == Finding.Severity.OK);
        assertThat(admin.costs(CostFilter.ALL.withTenant(tenant).withBy(List.of("model", "day")))
                        .items())
                .anyMatch(line -> "mock".equals(line.model()) && line.amount().inputTokens() > 0);
    }

    private Map<String, Long> callsByRoute() {
        ConfigurableApplicationContext api = stack.api().context();
        Map<String, Long> calls = new TreeMap<>();
        for (RequestMappingInfo route : api.getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()) {
            String path = route.getPatternValues().iterator().next();
            if (path.startsWith("/v1/")) {
                String method = route.getMethodsCondition()
                        .getMethods()
                        .iterator()
                        .next()
                        .name();
                calls.put(
                        method + " " + path,
                        api
                                .getBean(MeterRegistry.class)
                                .find("http.server.requests")
                                .tags("method", method, "uri", path)
                                .timers()
                                .stream()
                                .mapToLong(Timer::count)
                                .sum());
            }
        }
        return calls;
    }
}
