package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.ProviderFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RebuildTest {

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client tenant = stack.tenant(tenantName).in(collection);
    private final Client admin = stack.admin().in(collection);

    private final AtomicBoolean done = new AtomicBoolean();

    @AfterEach
    void heal() {
        done.set(true);
        Shared.PROVIDER.heal();
        Shared.OTHER_PROVIDER.heal();
    }

    @Test
    void searchesStayRightWhileDocumentsChangeThroughARebuildASwitchAndARollback() {
        indexNumbered(40);
        stack.newTenant().in(collection).index("foreign", Map.of("text", "walrus"));
        Shared.OTHER_PROVIDER.delay(Duration.ofMillis(30));
        Set<String> gone = ConcurrentHashMap.newKeySet();
        Set<Long> searched = ConcurrentHashMap.newKeySet();
        AtomicInteger writes = new AtomicInteger();
        List<CompletableFuture<Void>> traffic = List.of(
                until(done, () -> write(writes.incrementAndGet(), gone)),
                until(done, () -> searched.add(search(gone))));

        long first = admin.get("").number("/generation");
        long second = rebuild(Map.of("model", "other"));
        for (long target : List.of(second, first)) {
            admin.send("PUT", "alias", Map.of("generation", target)).expect(200);
            searched.clear();
            int before = writes.get();
            await().until(() -> traffic.stream().anyMatch(Future::isDone)
                    || (searched.contains(target) && writes.get() > before + 8));
        }
        done.set(true);
        traffic.forEach(CompletableFuture::join);

        long fresh = rebuild(Map.of("model", "other"));
        await().until(() ->
                admin.get("generations").each("/items", "pending").stream().allMatch("0"::equals));
        assertThat(passagesOf(first))
                .isEqualTo(passagesOf(second))
                .isEqualTo(passagesOf(fresh))
                .hasSizeGreaterThan(20);
        assertThat(admin.get("generations").each("/items", "state")).containsExactly("active", "previous", "ready");
    }

    @Test
    void aRebuildFinishesAndIsSwitchedToUnderBulkWritesThatNeverPause() {
        indexNumbered(10);
        Shared.OTHER_PROVIDER.delay(Duration.ofMillis(200));
        AtomicInteger writes = new AtomicInteger();
        CompletableFuture<Void> feed = until(
                done,
                () -> tenant.send(
                        "PUT",
                        "documents/feed" + writes.incrementAndGet() + "?lane=bulk&wait=60s",
                        Map.of("text", "walrus " + writes)));

        long generation = rebuild(Map.of("model", "other"));
        admin.send("PUT", "alias", Map.of("generation", generation, "force", true))
                .expect(200);

        done.set(true);
        feed.join();
        await().untilAsserted(() -> assertThat(passagesOf(generation)).hasSize(10 + writes.get()));
    }

    @Test
    void aDocumentDeletedWhileTheRebuildEmbedsItStaysDeleted() {
        String text = Stack.unique("doomed");
        tenant.index("a", Map.of("text", text));
        Shared.OTHER_PROVIDER.delay(Duration.ofSeconds(1));
        long generation = admin.post("generations", Map.of("model", "other")).number("/generation");
        await().until(() -> Shared.OTHER_PROVIDER.inputs().contains(text));

        tenant.delete("a", "?wait=60s").expect(200);

        await().until(() -> Shared.OTHER_PROVIDER.inFlight() == 0
                && admin.get("generations").each("/items", "state").contains("ready"));
        tenant.index("b", Map.of("text", "walrus"));
        await().untilAsserted(() -> assertThat(passagesOf(generation)).containsExactly("b walrus"));
    }

    @Test
    void goldenQuestionsThatFindNothingAnywhereDoNotPassTheGate() {
        indexNumbered(2);
        admin.send(
                        "PUT",
                        "golden",
                        Map.of(
                                "questions",
                                List.of(Map.of("question", "walrus", "tenant", "mistyped", "expected", List.of("d0")))))
                .expect(200);

        assertThat(admin.send("PUT", "alias", Map.of("generation", rebuild(Map.of())))
                        .expect(409)
                        .text("/detail"))
                .contains("check their tenants");
    }

    /** An edit, a new document by the bulk lane, a delete or a restriction, in turn. */
    private void write(int number, Set<String> gone) {
        String id = "extra" + number / 4;
        switch (number % 4) {
            case 0 ->
                tenant.send("PUT", "documents/" + id + "?lane=bulk&wait=60s", Map.of("text", "walrus " + id))
                        .expect(200);
            case 1 -> tenant.index("d" + number % 40, Map.of("text", "walrus edit" + number));
            case 2 -> tenant.index(id, Map.of("text", "walrus again " + id));
            default -> {
                if (number % 8 == 3) {
                    tenant.delete(id, "?wait=60s").expect(200);
                } else {
                    tenant.index(id, Map.of("text", "walrus again " + id, "groups", List.of("hr")));
                }
                gone.add(id);
            }
        }
    }

    private long search(Set<String> gone) {
        Set<String> forbidden = new HashSet<>(gone);
        forbidden.add("foreign");
        Reply reply = tenant.search(Map.of("query", "walrus", "k", 100));
        assertThat(reply.each("/hits", "document_id"))
                .hasSizeGreaterThanOrEqualTo(40)
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(forbidden);
        assertThat(reply.json().get("degraded")).isEmpty();
        return reply.number("/generation");
    }

    @Test
    void theGateRefusesAGenerationThatAnswersTheGoldenQuestionsWorse(@TempDir Path folder) throws IOException {
        Client real = tenant.in(stack.newCollection(Map.of("model", "minilm")));
        real.index("refunds", Map.of("text", "Money goes back to your card within five days."));
        real.index("hours", Map.of("text", "The workshop opens at nine."));
        real.batch(
                "?wait=60s",
                IntStream.range(0, 20)
                        .mapToObj(i -> Map.of("id", "x" + i, "text", "Bicycle frame size " + i))
                        .toList());
        Path golden = Files.writeString(
                folder.resolve("golden.jsonl"), "{\"question\": \"reimbursement\", \"expected\": [\"refunds\"]}\n");
        cli(real, "golden", "load", golden.toString(), "--tenant", tenantName).expect(0);
        assertThat(cli(real, "rebuild", "--model", "mock").err()).contains("22 documents make about 22 passages");

        Stack.Command refused = cli(real, "switch");
        assertThat(refused.exit()).isOne();
        assertThat(refused.err()).contains("1.00 -> ", "reimbursement", "1 got worse");
        assertThat(stack.admin().in(real.collection()).get("").text("/model")).isEqualTo("minilm");

        cli(real, "switch", "--force").expect(0);
        assertThat(stack.admin().in(real.collection()).get("").text("/model")).isEqualTo("mock");
        cli(real, "rollback").expect(0);
        assertThat(real.search(Map.of("query", "reimbursement")).text("/hits/0/document_id"))
                .isEqualTo("refunds");
    }

    @Test
    void withoutGoldenQuestionsTheGateRefusesUselessVectorsAndMissingDocuments() {
        indexNumbered(40);
        long generation = rebuild(Map.of("model", "other"));

        stack.sql(
                        "update passages set embedding = (select embedding from passages where generation_id = :g limit 1) where generation_id = :g")
                .param("g", generation)
                .update();
        Reply useless =
                admin.send("PUT", "alias", Map.of("generation", generation)).expect(409);
        stack.sql("delete from passages where generation_id = ? and text = 'walrus number7'")
                .param(generation)
                .update();
        Reply incomplete =
                admin.send("PUT", "alias", Map.of("generation", generation)).expect(409);

        assertThat(useless.text("/code")).isEqualTo("quality_gate");
        assertThat(useless.text("/gate/reason")).contains("of 30 sampled passages");
        assertThat(incomplete.text("/detail")).contains("1 documents of the active generation are missing");
    }

    @Test
    void aRebuildWithTheSameModelEmbedsNothingAndGetsItsHnswIndexAfterTheLoad() {
        indexNumbered(5);
        assertThat(admin.post("generations", Map.of("model", "other", "dry_run", true))
                        .expect(200)
                        .number("/estimate/tokens"))
                .isPositive();
        assertThat(admin.post("generations", Map.of("dry_run", true)).number("/estimate/tokens"))
                .isZero();
        Shared.PROVIDER.forgetCalls();

        long generation = rebuild(Map.of());

        assertThat(Shared.PROVIDER.inputs()).noneMatch(input -> input.contains("number"));
        assertThat(passagesOf(generation)).hasSize(5);
        assertThat(relationExists("passages_" + generation + "_hnsw")).isTrue();
    }

    @Test
    void aFailingNewModelBlocksNoWriteAndItsRebuildCanBeCancelledButNotSwitchedTo() {
        indexNumbered(3);
        Shared.OTHER_PROVIDER.hang();
        long generation =
                admin.post("generations", Map.of("model", "other")).expect(202).number("/generation");

        assertThat(tenant.index("new", Map.of("text", "penguin")).text("/outcome"))
                .isEqualTo("indexed");
        assertThat(relationExists("passages_" + generation + "_hnsw")).isFalse();
        assertThat(admin.post("generations", Map.of()).expect(409).text("/code"))
                .isEqualTo("rebuild_in_progress");
        assertThat(admin.send("PUT", "alias", Map.of("generation", generation, "force", true))
                        .expect(409)
                        .text("/detail"))
                .contains("lacks 4 of 4");

        cli(tenant, "rebuild", "--cancel").expect(0);

        await().until(() -> !relationExists("passages_" + generation));
        assertThat(admin.get("generations").each("/items", "state")).containsExactly("active");
        admin.send("DELETE", "generations/" + admin.get("").number("/generation"), null)
                .expect(409);
        assertThat(tenant.find("penguin")).containsExactly("new");
    }

    @Test
    void aDocumentThatTheNewModelRejectsHoldsTheRebuildVisiblyUntilItIsDeleted() {
        indexNumbered(3);
        Shared.OTHER_PROVIDER.failInputsContaining("number1", ProviderFault.status(400));

        assertThat(cli(tenant, "rebuild", "--model", "other").err()).contains("held up by 1", "d1: ");
        tenant.delete("d1", "?wait=60s").expect(200);

        await().untilAsserted(() ->
                assertThat(admin.get("generations").each("/items", "state")).containsExactly("active", "ready"));
    }

    @Test
    void anotherModelBehindTheSameNameIsReportedAndNeverMixedInUntilARebuildAdoptsIt() {
        tenant.index("old", Map.of("text", "walrus"));
        long first = admin.get("").number("/generation");
        Shared.PROVIDER.actAsAnotherModel();

        tenant.put("new", Map.of("text", "penguin")).expect(202);

        await().untilAsserted(() -> {
            assertThat(stack.sql("select code from letters where collection = ?")
                            .param(collection)
                            .query(String.class)
                            .list())
                    .containsExactly("model_changed");
            assertThat(tenant.search(Map.of("query", "walrus")).text("/degraded/0"))
                    .isEqualTo("embedding");
            assertThat(admin.get("/v1/status").body())
                    .contains("Another model now answers as mock", "is not the model that generation " + first);
        });
        assertThat(passagesOf(first)).containsExactly("old walrus");

        long second = rebuild(Map.of());
        admin.send("PUT", "alias", Map.of("generation", second)).expect(200);

        tenant.awaitState("new", "indexed");
        assertThat(tenant.search(Map.of("query", "walrus", "mode", "vector"))
                        .json()
                        .at("/hits/0/score")
                        .asDouble())
                .isCloseTo(1, within(0.01));
        assertThat(passagesOf(first)).containsExactly("old walrus");
    }

    private void indexNumbered(int count) {
        tenant.batch(
                "?wait=60s",
                IntStream.range(0, count)
                        .mapToObj(i -> Map.of("id", "d" + i, "text", "walrus number" + i))
                        .toList());
    }

    private long rebuild(Map<String, ?> request) {
        long generation = admin.post("generations", request).expect(202).number("/generation");
        await().untilAsserted(() -> assertThat(
                        admin.get("generations").each("/items", "state").getLast())
                .isEqualTo("ready"));
        return generation;
    }

    private List<String> passagesOf(long generation) {
        return stack.sql(
                        "select d.id || ' ' || p.text from passages p join documents d on d.key = p.document_key where generation_id = ? order by 1")
                .param(generation)
                .query(String.class)
                .list();
    }

    private boolean relationExists(String name) {
        return stack.sql("select to_regclass(?) is not null")
                .param(name)
                .query(Boolean.class)
                .single();
    }

    private Stack.Command cli(Client as, String... args) {
        return stack.cli(
                as,
                Stream.concat(Stream.of(args), Stream.of("--collection", as.collection()))
                        .toArray(String[]::new));
    }

    private static CompletableFuture<Void> until(AtomicBoolean done, Runnable step) {
        return CompletableFuture.runAsync(
                () -> {
                    while (!done.get()) {
                        step.run();
                    }
                },
                Thread::startVirtualThread);
    }
}
