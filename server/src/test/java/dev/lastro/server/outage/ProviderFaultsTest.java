package dev.lastro.server.outage;

import static dev.lastro.server.outage.Drills.awaitIndexed;
import static dev.lastro.server.outage.Drills.awaitWarning;
import static dev.lastro.server.outage.Drills.deadLetters;
import static dev.lastro.server.outage.Drills.queueBulk;
import static dev.lastro.server.outage.Drills.status;
import static dev.lastro.server.outage.Drills.tenantOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.consumer.lane.DeliveryBuffer;
import dev.lastro.protocol.Lane;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.MalformedReply;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two workers. Breakers, pauses and batch sizes outlast a fault, so each test has a model of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ProviderFaultsTest {

    private static final Duration BETWEEN_REQUESTS = Duration.ofMillis(400);

    private final Map<String, MockProvider> providers = new HashMap<>();
    private final Stack stack = new Stack(
            "lastro.models.paced.requests-per-minute=" + Duration.ofMinutes(1).dividedBy(BETWEEN_REQUESTS),
            "lastro.models.slow.timeout=5m",
            "lastro.models.hung.timeout=5m",
            "lastro.search.embedding-timeout=2s",
            "lastro.worker.bulk.prefetch=4",
            "lastro.worker.window-size=256KB");

    private Stack.Embedded worker;

    @BeforeAll
    void start() {
        for (String model : List.of(
                "well",
                "picky",
                "locked",
                "limited",
                "mangled",
                "busy",
                "swapped",
                "slow",
                "hung",
                "gateway",
                "paced",
                "wide3072",
                "wide4096")) {
            providers.put(model, MockProvider.start());
            stack.withModel(model, providers.get(model));
        }
        stack.start("all");
        worker = stack.start("worker");
    }

    @AfterAll
    void stop() {
        stack.close();
        providers.values().forEach(MockProvider::close);
    }

    @Test
    void aDocumentThatTheProviderCannotTakeFailsAloneWithAShortReason() {
        MockProvider provider = providers.get("picky");
        provider.failInputsContaining("cursed", ProviderFault.status(500));
        provider.failInputsContaining("confidential", ProviderFault.echoing(400));
        Client tenant = tenantOf(stack, "picky");

        Reply receipts = tenant.batch(
                "?wait=60s",
                Stream.of("walrus", "cursed", " ", "confidential", "penguin")
                        .map(text -> Map.of("id", Stack.unique("id"), "text", text))
                        .toList());

        assertThat(receipts.each("/results", "error/code"))
                .containsExactly("", "model_server_error", "", "model_rejected", "");
        Reply letters = deadLetters(stack, tenant);
        assertThat(letters.each("/items", "attempts")).containsExactlyInAnyOrder("3", "1");
        assertThat(letters.each("/items", "reason"))
                .allSatisfy(reason -> assertThat(reason).hasSizeLessThan(300).doesNotContain("confidential"));
        assertThat(provider.inputs()).noneMatch(String::isBlank);
        assertThat(tenant.index("later", Map.of("text", "seal")).text("/outcome"))
                .isEqualTo("indexed");
    }

    @Test
    void aProviderThatRejectsEverythingIsAnOutageAndNotEveryDocumentsFault() {
        Client tenant = tenantOf(stack, "gateway");
        tenant.batch(
                "?wait=60s",
                IntStream.range(0, 4)
                        .mapToObj(i -> Map.of("id", "warm" + i, "text", "walrus " + i))
                        .toList());
        providers.get("gateway").failAll(ProviderFault.status(400));

        tenant.put("new", Map.of("text", "penguin")).expect(202);
        awaitWarning(stack, "Model gateway");

        assertThat(deadLetters(stack, tenant).each("/items", "id")).isEmpty();
        providers.get("gateway").heal();
        tenant.awaitState("new", "indexed");
    }

    @Test
    void statementsThatTimeOutBehindALockSpendNoAttempts() throws SQLException {
        try (Stack impatient = new Stack("spring.datasource.hikari.connection-init-sql=set lock_timeout = 100")
                .withModel("well", providers.get("well"))) {
            Node node = impatient.start("all");
            Client tenant = tenantOf(impatient, "well");
            tenant.index("warm", Map.of("text", "walrus"));
            try (Connection blocker = impatient.connect();
                    Statement statement = blocker.createStatement()) {
                blocker.setAutoCommit(false);
                statement.execute("lock table document_texts");
                tenant.put("a", Map.of("text", "penguin")).expect(202);
                await().until(() -> node.metric("lastro_indexing_stage_seconds_count", "commit") > 5);
            }

            tenant.awaitState("a", "indexed");
            assertThat(node.metric("lastro_retries_total")).isZero();
        }
    }

    @Test
    void aRefusedKeyHoldsUpOnlyItsOwnCollectionsUpserts() {
        Client tenant = tenantOf(stack, "locked");
        tenant.index("old", Map.of("text", "walrus"));
        providers.get("locked").failAll(ProviderFault.status(401));

        tenant.put("new", Map.of("text", "penguin")).expect(202);
        awaitWarning(stack, "Model locked");

        assertThat(status(stack).body()).contains("401");
        assertThat(tenant.delete("old", "?wait=60s").text("/outcome")).isEqualTo("deleted");
        assertThat(tenantOf(stack, "well").index("a", Map.of("text", "seal")).text("/outcome"))
                .isEqualTo("indexed");
        assertThat(tenant.document("new").text("/state")).isEqualTo("queued");
        providers.get("locked").heal();
        tenant.awaitState("new", "indexed");
    }

    @Test
    void aHungProviderThatHoldsEveryLiveThreadLetsDeletesAndOtherCollectionsPass() {
        MockProvider provider = providers.get("hung");
        Client tenant = tenantOf(stack, "hung");
        tenant.index("old", Map.of("text", "walrus"));
        provider.hang();
        try {
            // One at a time, so that each takes a thread of its own: four in each of the two workers.
            for (int i = 0; i < 12; i++) {
                tenant.put("stuck" + i, Map.of("text", Stack.unique("stuck"))).expect(202);
            }
            await().until(() -> provider.inFlight() > 0);

            assertThat(tenant.delete("old", "?wait=60s").text("/outcome")).isEqualTo("deleted");
            assertThat(tenantOf(stack, "well")
                            .index("a", Map.of("text", "seal"))
                            .text("/outcome"))
                    .isEqualTo("indexed");
        } finally {
            provider.heal();
        }
        awaitIndexed(tenant, 12);
    }

    @Test
    void batchesShrinkUntilTheProviderAcceptsThem() {
        providers.get("limited").limitInputsPerRequest(10);
        providers.get("limited").limitTokensPerRequest(2_000);
        Client tenant = tenantOf(stack, "limited");

        Reply receipt = tenant.index("long", Map.of("text", words(12_000)));

        assertThat(receipt.text("/outcome")).isEqualTo("indexed");
        assertThat(receipt.number("/passages")).isGreaterThanOrEqualTo(50);
        assertThat(providers.get("limited").calls()).extracting(Call::status).contains(400, 200);
    }

    @Test
    void vectorsArePlacedByTheirIndexAndMalformedRepliesWriteNothing() {
        MockProvider provider = providers.get("mangled");
        Client tenant = tenantOf(stack, "mangled");
        provider.mangle(MalformedReply.REORDERED);
        tenant.batch(
                "?wait=60s",
                Stream.of("walrus", "penguin", "seal")
                        .map(word -> Map.of("id", word, "text", word))
                        .toList());
        assertThat(tenant.search(Map.of("query", "penguin", "mode", "vector")).text("/hits/0/text"))
                .isEqualTo("penguin");

        provider.mangle(MalformedReply.ZEROS);
        tenant.put("zeros", Map.of("text", "otter")).expect(202);
        awaitWarning(stack, "Model mangled");

        assertThat(tenant.find("otter")).isEmpty();
        provider.heal();
        tenant.awaitState("zeros", "indexed");
    }

    @Test
    void aRetryAfterThatOneWorkerIsToldSilencesBoth() {
        MockProvider provider = providers.get("busy");
        Client tenant = tenantOf(stack, "busy");
        tenant.index("first", Map.of("text", "walrus"));
        provider.failAll(ProviderFault.rateLimited(Duration.ofMinutes(2)));
        tenant.put("second", Map.of("text", "penguin")).expect(202);
        awaitWarning(stack, "Model busy");
        provider.forgetCalls();

        await("both gates").until(() -> {
            tenant.put(Stack.unique("more"), Map.of("text", "seal"));
            return status(stack).json().findValuesAsString("reason").stream()
                            .filter(reason -> reason != null && reason.contains("Model busy"))
                            .count()
                    == 2;
        });

        assertThat(provider.calls()).isEmpty();
        assertThat(secondsUntil("held_until", "busy")).isBetween(25.0, 121.0);
        assertThat(tenant.search(Map.of("query", "walrus")).text("/degraded/0")).isEqualTo("embedding");
        assertThat(deadLetters(stack, tenant).each("/items", "id")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {3_072, 4_096})
    void aWideModelWorks(int dimensions) {
        providers.get("wide" + dimensions).dimensions(dimensions);
        Client tenant = tenantOf(stack, "wide" + dimensions);

        tenant.index("a", Map.of("text", "walrus"));
        tenant.index("b", Map.of("text", "penguin"));

        assertThat(tenant.search(Map.of("query", "penguin", "mode", "vector")).text("/hits/0/document_id"))
                .isEqualTo("b");
    }

    @Test
    void anotherModelBehindTheSameNameIsReportedAndNeverMixedIn() {
        Client tenant = tenantOf(stack, "swapped");
        tenant.index("a", Map.of("text", "walrus"));
        providers.get("swapped").actAsAnotherModel();

        tenant.put("b", Map.of("text", "penguin")).expect(202);
        awaitWarning(stack, "Another model now answers as swapped");

        assertThat(tenant.find("penguin")).isEmpty();
        assertThat(tenant.search(Map.of("query", "walrus")).text("/degraded/0")).isEqualTo("embedding");
        providers.get("swapped").heal();
        tenant.awaitState("b", "indexed");
    }

    @Test
    void aProviderThatDoesNotAnswerLeavesIntakeKeywordsAndTheLiveLaneAlone() {
        MockProvider provider = providers.get("slow");
        Client tenant = tenantOf(stack, "slow");
        tenant.index("first", Map.of("text", "walrus"));
        provider.hang();
        try {
            queueBulk(tenant, 100);
            await().until(() -> provider.inFlight() > 0);

            assertThat(tenant.find("walrus")).containsExactly("first");
            Reply hybrid = tenant.search(Map.of("query", "walrus"));
            assertThat(hybrid.text("/degraded/0")).isEqualTo("embedding");
            assertThat(hybrid.each("/hits", "document_id")).containsExactly("first");
            tenant.send("PUT", "documents/more?lane=bulk", Map.of("text", "seal"))
                    .expect(202);
            assertThat(tenantOf(stack, "well")
                            .index("a", Map.of("text", "otter"))
                            .text("/outcome"))
                    .isEqualTo("indexed");
        } finally {
            provider.release();
        }
        awaitIndexed(tenant, 102);
    }

    @Test
    void aWindowOfLargeDocumentsIsWorkedThroughWithinItsBudget() {
        MockProvider provider = providers.get("well");
        Client tenant = tenantOf(stack, "well");
        List<Map<String, String>> large = IntStream.range(0, 12)
                .mapToObj(i -> Map.of("id", "large-" + i, "text", "start" + i + " ".repeat(100_000) + "end"))
                .toList();
        provider.hang();
        try {
            assertThat(tenant.batch("", large).each("/results", "outcome")).containsOnly("queued");

            await("all of them to be counted, read or not")
                    .until(() -> status(stack).number("/lanes/bulk/depth") == large.size());
            await().until(() -> provider.inFlight() > 0);
            assertThat(worker.context().getBean(DeliveryBuffer.class).held(Lane.BULK))
                    .hasSizeLessThanOrEqualTo(2);
        } finally {
            provider.release();
        }
        awaitIndexed(tenant, large.size());
    }

    /** Last, since it leaves its backlog behind. */
    @Test
    @Order(Integer.MAX_VALUE)
    void requestsAMinuteHoldForTheFleetAndLiveDocumentsDoNotQueueBehindBulkOnes() {
        MockProvider provider = providers.get("paced");
        Client tenant = tenantOf(stack, "paced");
        Instant began = Instant.now();
        int backlog = 1_000;
        queueBulk(tenant, backlog);

        double twoProbesAndARequest = 3 * BETWEEN_REQUESTS.toMillis() / 1e3;
        await().until(() -> {
            assertThat(secondsUntil("reserved_until", "paced"))
                    .as("booked ahead")
                    .isLessThanOrEqualTo(twoProbesAndARequest);
            return provider.calls().size() >= 8;
        });

        assertThat(tenant.index("live", Map.of("text", "walrus")).text("/outcome"))
                .isEqualTo("indexed");
        assertThat(provider.inputs()).as("embedded by then").hasSizeLessThan(backlog / 2);
        List<Call> calls = provider.calls();
        assertThat(calls.getLast().started()).isAfter(began.plus(BETWEEN_REQUESTS.multipliedBy(calls.size() - 1L)));
    }

    private double secondsUntil(String column, String model) {
        return stack.sql("select extract(epoch from greatest(max(" + column
                        + "), now()) - clock_timestamp()) from model_budgets where model = ?")
                .param(model)
                .query(Double.class)
                .single();
    }

    private static String words(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "word" + i + (i % 10 == 9 ? "." : ""))
                .collect(joining(" "));
    }
}
