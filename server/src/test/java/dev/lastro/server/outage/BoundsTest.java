package dev.lastro.server.outage;

import static dev.lastro.server.outage.Drills.assertRefused;
import static dev.lastro.server.outage.Drills.awaitIndexed;
import static dev.lastro.server.outage.Drills.awaitWarning;
import static dev.lastro.server.outage.Drills.deadLetters;
import static dev.lastro.server.outage.Drills.ids;
import static dev.lastro.server.outage.Drills.status;
import static dev.lastro.server.outage.Drills.tenantOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.protocol.Topology;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.MockProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Small queues. The live one is there before Lastro, with a length of 5, and the first test starts the worker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BoundsTest {

    private static final int LETTERS = 6;

    private final MockProvider provider = MockProvider.start();
    private final Stack stack = new Stack(
                    "lastro.queues.bulk.max-length=5",
                    "lastro.queues.bulk.ttl=100ms",
                    "lastro.queues.dead.max-length=5",
                    "lastro.letters.max-count=" + LETTERS)
            .withModel("mock", provider);

    @BeforeAll
    void start() {
        Map<String, Object> older = Map.of("x-queue-type", "quorum", "x-max-length", 5, "x-overflow", "reject-publish");
        Wire.on(stack, channel -> channel.queueDeclare("lastro.live", true, false, false, older));
        stack.start("api");
    }

    @AfterAll
    void stop() {
        stack.close();
        provider.close();
    }

    @Test
    @Order(1)
    void withNoWorkerLagRisesAndEachWriteIsRefusedOrLaterIndexed() {
        Client tenant = stack.tenant("acme").in(stack.newCollection(Map.of("model", "mock")));
        Node api = stack.api();
        Wire.publish(stack, "live", Wire.upsert(tenant.collection(), "acme", "direct", "walrus"));
        await().until(() -> api.metric("lastro_lane_lag_seconds", "live") > 0);
        double lag = api.metric("lastro_lane_lag_seconds", "live");
        await().until(() -> api.metric("lastro_lane_lag_seconds", "live") > lag + 1);

        List<String> accepted = new ArrayList<>(List.of("direct"));
        for (int i = 0; i < 50; i++) {
            Reply reply = tenant.put("write-" + i, Map.of("text", "text " + i));
            if (reply.status() == 202) {
                accepted.add("write-" + i);
            } else {
                assertRefused(reply, "queue_full");
            }
        }
        assertThat(accepted).hasSizeBetween(5, 10);
        assertThat(api.metric("lastro_writes_refused_total", "queue_full")).isEqualTo(51 - accepted.size());
        awaitWarning(stack, "No worker is consuming the live lane");

        assertThat(Drills.doctor(stack, 1))
                .anyMatch(finding -> finding.startsWith("failed consumers: Nothing consumes the live lane"))
                .anyMatch(finding -> finding.startsWith("failed consumers: No worker is alive"));
        stack.start("worker");

        await().untilAsserted(() -> assertThat(ids(tenant, "indexed")).containsExactlyInAnyOrderElementsOf(accepted));
        await().until(() -> api.metric("lastro_lane_lag_seconds", "live") == 0);
    }

    @Test
    @Order(2)
    void aQueueWithOtherBoundsIsReportedAndIsResizedAsTheManualSays() {
        Client tenant = tenantOf(stack, "mock");
        awaitWarning(stack, "Queue lastro.live has x-max-length 5, but the settings ask for 1000");
        assertThat(status(stack).number("/lanes/live/max_length")).isEqualTo(5);
        assertThat(Drills.doctor(stack, 1))
                .anyMatch(finding -> finding.matches("failed queues: .*x-dead-letter-exchange unset.* can lose .*"));
        await().until(() -> tenant.put("before", Map.of("text", "walrus")).status() == 202);

        Wire.on(stack, channel -> channel.queueUnbind("lastro.live", Topology.EXCHANGE, "live"));
        assertRefused(tenant.put("unbound", Map.of("text", "seal")), "broker_unavailable");
        tenant.awaitState("before", "indexed");
        Wire.on(stack, channel -> channel.queueDelete("lastro.live"));

        await().untilAsserted(() -> assertThat(status(stack).text("/summary")).isEqualTo("All is well."));
        await().until(() -> tenant.put("after", Map.of("text", "penguin")).status() == 202);
        awaitIndexed(tenant, 2);
        tenant.document("unbound").expect(404);
        assertThat(status(stack).number("/lanes/live/max_length")).isEqualTo(1_000);
    }

    @Test
    @Order(3)
    void anOutageOfManyTtlsEndsInRefusalsAndAllThatWasAcceptedIsSettled() {
        Client tenant = stack.tenant("acme").in(stack.newCollection(Map.of("model", "mock")));
        stack.cli(tenant, "lanes", "pause", "bulk").expect(0);
        await().until(() -> Wire.consumers(stack, "lastro.bulk") == 0);
        Wire.publish(
                stack,
                "bulk",
                Wire.upsert(tenant.collection(), "acme", "overdue", "too late")
                        .replace("{", "{\"deliver_by\": \"2020-01-01T00:00:00Z\","));
        putBulk(tenant, "overtaken", Map.of("text", "older", "version", 1)).expect(202);
        await().until(() -> status(stack).number("/lanes/bulk/waiting") == 2);
        tenant.index("overtaken", Map.of("text", "newer", "version", 2));

        List<String> accepted = new ArrayList<>(List.of("overtaken"));
        await("refusals that outlast the TTL").during(Duration.ofSeconds(2)).until(() -> {
            String id = Stack.unique("held");
            return putBulk(tenant, id, Map.of("text", id)).status() != 202 || !accepted.add(id);
        });
        // One tenant leaves room for others, and for deletes.
        assertThat(status(stack).number("/lanes/bulk/waiting")).isEqualTo(LETTERS - 1);
        awaitWarning(stack, "table of letters");
        assertThat(provider.inputs()).noneMatch(input -> input.startsWith("held"));

        stack.cli(tenant, "lanes", "resume", "bulk").expect(0);

        await().untilAsserted(() -> assertThat(ids(tenant, "indexed")).containsExactlyInAnyOrderElementsOf(accepted));
        tenant.awaitState("overdue", "failed");
        assertThat(deadLetters(stack, tenant).each("/items", "code")).containsExactly("overdue");
        assertThat(provider.inputs()).doesNotContain("too late", "older");
    }

    private static Reply putBulk(Client tenant, String id, Map<String, ?> document) {
        return tenant.send("PUT", "documents/" + id + "?lane=bulk", document);
    }
}
