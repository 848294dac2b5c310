package dev.lastro.server.outage;

import static dev.lastro.server.outage.Drills.assertRefused;
import static dev.lastro.server.outage.Drills.awaitIndexed;
import static dev.lastro.server.outage.Drills.awaitWarning;
import static dev.lastro.server.outage.Drills.ids;
import static dev.lastro.server.outage.Drills.queueBulk;
import static dev.lastro.server.outage.Drills.status;
import static dev.lastro.server.outage.Drills.tenantOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.servers.Servers;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Each dependency is really stopped while two workers are deep in a backlog, and started again. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerOutagesTest {

    private static final Duration STEP = Duration.ofMillis(400);
    private static final int WORKERS = 2;
    private static final int BACKLOG = 150;
    private static final int FEW_RETURNS = 8;
    private static final Map<String, String> SEARCH = Map.of("query", "walrus");

    private final MockProvider provider = MockProvider.start();
    private final Stack stack = new Stack(
                    "lastro.worker.slow-start-step=" + STEP.toMillis() + "ms",
                    "lastro.worker.bulk.prefetch=1",
                    "lastro.worker.long-pause=2s")
            .withModel("mock", provider);
    private final Stack.Embedded both = stack.start("all");
    private final Stack.Embedded worker = stack.start("worker");
    private Client tenant;
    private CompletableFuture<Instant> lastIdle;

    /** Leaves the workers past their first steps and waiting for the provider, with most of the backlog to do. */
    @BeforeEach
    void getDeepInABacklog() {
        both.awaitReady();
        worker.awaitReady();
        tenant = tenantOf(stack, "mock");
        tenant.index("first", Map.of("text", "walrus"));
        provider.delay(Duration.ofMillis(200));
        queueBulk(tenant, BACKLOG);
        await().until(() -> provider.inFlight() > 2 * WORKERS);
        provider.hang();
    }

    @AfterEach
    void heal() {
        provider.heal();
    }

    @AfterAll
    void stop() {
        stack.close();
        provider.close();
    }

    @Test
    void withoutPostgresIntakeGoesOnAndTheWorkResumesGradually() throws SQLException {
        Node lateWorker;
        stopPostgresWhileAMessageIsHeld();
        try {
            provider.release();
            awaitWarning(stack, "PostgreSQL is down");
            assertRefused(tenant.post("search", SEARCH), "database_unavailable");
            assertThat(Drills.doctor(stack, 1))
                    .anyMatch(finding -> finding.matches("failed postgres: .* Start PostgreSQL.*"))
                    .anyMatch(finding -> finding.startsWith("not_checked migrations"))
                    .anyMatch(finding -> finding.matches("(ok|warning) rabbitmq: RabbitMQ \\S+ answers.*"));
            tenant.send("PUT", "documents/meanwhile?lane=bulk", Map.of("text", "penguin"))
                    .expect(202);
            assertThat(both.probe("/ready").expect(200).text("/dependencies/postgres"))
                    .isEqualTo("down");
            await().until(() -> worker.probe("/ready").status() == 503);

            lateWorker = stack.launch("worker", "lastro.worker.bulk.concurrency=0");
            lateWorker.probe("/healthz").expect(200);
            assertThat(lateWorker.probe("/ready").expect(503).text("/dependencies/postgres"))
                    .isEqualTo("down");

            await("the long pause").until(() -> Wire.consumers(stack, "lastro.bulk") == 0);
            // Consumers close one by one, and a message may pass through those that are still open.
            assertThat(deliveryCountOfAReturnedMessage()).isBetween(1, FEW_RETURNS);
            awaitQuietProvider();
        } finally {
            Servers.shared().postgres().start();
        }

        assertGradualRecovery(BACKLOG + 3);
        lateWorker.awaitReady();
        lateWorker.close();
    }

    @Test
    void withoutTheBrokerSearchGoesOnAndTheWorkResumesGradually() {
        Node lateApi;
        Servers.shared().broker().stop();
        try {
            provider.release();
            awaitWarning(stack, "RabbitMQ is down");
            assertRefused(tenant.put("meanwhile", Map.of("text", "penguin")), "broker_unavailable");
            assertThat(tenant.find("walrus")).containsExactly("first");
            assertThat(Drills.doctor(stack, 1))
                    .anyMatch(finding -> finding.matches("failed rabbitmq: .* Start RabbitMQ.*"))
                    .anyMatch(finding -> finding.startsWith("not_checked policies"))
                    .anyMatch(finding -> finding.startsWith("ok migrations"));
            await().until(() -> worker.probe("/ready").status() == 503);
            worker.probe("/healthz").expect(200);

            lateApi = stack.launch("api");
            await().until(() ->
                    lateApi.probe("/ready").text("/dependencies/postgres").equals("up"));
            assertThat(lateApi.probe("/ready").expect(200).text("/dependencies/rabbitmq"))
                    .isEqualTo("down");
            assertThat(tenant.at(lateApi.url()).find("walrus")).containsExactly("first");
            awaitQuietProvider();
        } finally {
            Servers.shared().broker().start();
        }

        assertGradualRecovery(BACKLOG + 1);
        await().until(() ->
                tenant.at(lateApi.url()).put("later", Map.of("text", "seal")).status() == 202);
        tenant.awaitState("later", "indexed");
        lateApi.close();
    }

    @Test
    void withoutTheProviderSearchUsesKeywordsAndTheWorkResumesGradually() {
        provider.stop();
        try {
            provider.release();
            await("the backlog to be set aside")
                    .until(() -> status(stack).number("/lanes/bulk/waiting")
                                    + ids(tenant, "indexed").size()
                            == BACKLOG + 1);
            awaitWarning(stack, "Model mock");
            assertThat(tenant.search(SEARCH).text("/degraded/0")).isEqualTo("embedding");
            assertThat(tenant.search(SEARCH).each("/hits", "document_id")).containsExactly("first");
            awaitQuietProvider();
        } finally {
            provider.restart();
        }

        assertGradualRecovery(BACKLOG + 1);
    }

    /** The whole backlog may be in the table of letters by now. The lock keeps one more write from following it there. */
    private void stopPostgresWhileAMessageIsHeld() throws SQLException {
        try (Connection blocker = stack.connect();
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("lock table letters in share mode");
            tenant.send("PUT", "documents/held?lane=bulk", Map.of("text", "otter"))
                    .expect(202);
            Servers.shared().postgres().stop();
        }
    }

    /** A consumer is cancelled before its channel closes, and until then only undelivered messages are in the queue. */
    private int deliveryCountOfAReturnedMessage() {
        return Wire.on(
                stack,
                channel -> await("a return to the queue")
                        .until(
                                () -> Optional.ofNullable(channel.basicGet("lastro.bulk", false))
                                        .map(message -> message.getProps().getHeaders())
                                        .map(headers -> headers.get("x-delivery-count"))
                                        .map(count -> ((Number) count).intValue()),
                                Optional::isPresent)
                        .orElseThrow());
    }

    private void awaitQuietProvider() {
        await().until(() -> provider.inFlight() == 0);
        provider.forgetCalls();
        Instant quiet = Instant.now();
        double concluded = concludedWrites();
        lastIdle = CompletableFuture.supplyAsync(() -> lastMomentWith(concluded, quiet), Thread::startVirtualThread);
    }

    private Instant lastMomentWith(double concluded, Instant since) {
        Instant last = since;
        for (Instant now = Instant.now(); concludedWrites() == concluded; now = Instant.now()) {
            last = now;
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        return last;
    }

    private double concludedWrites() {
        return Stream.of(both, worker)
                .flatMap(
                        node -> node.context().getBean(MeterRegistry.class).get("lastro.documents").counters().stream())
                .mapToDouble(Counter::count)
                .sum();
    }

    /** A slow machine can only make the ramp slower, so its ceiling holds whatever the load. */
    private void assertGradualRecovery(int documents) {
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(provider.calls()).anyMatch(call -> call.inFlight() > 2 * WORKERS));
        List<Call> calls = provider.calls();
        provider.heal();

        // A write that was embedded or committed before the outage starts the ramp by concluding, and with no call.
        Instant first =
                Collections.min(List.of(lastIdle.join(), calls.getFirst().started()));
        assertThat(calls).allSatisfy(call -> {
            long steps = Duration.between(first, call.started()).dividedBy(STEP);
            assertThat((double) call.inFlight())
                    .as("after %d steps", steps)
                    .isLessThanOrEqualTo(WORKERS * Math.pow(2, (double) steps));
        });
        both.awaitReady();
        awaitIndexed(tenant, documents);
        assertThat(stack.sql("select count(*) from letter_events")
                        .query(Long.class)
                        .single())
                .as("attempts spent")
                .isZero();
        assertThat(status(stack).number("/dead_letters")).isZero();
    }
}
