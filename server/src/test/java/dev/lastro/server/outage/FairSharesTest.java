package dev.lastro.server.outage;

import static dev.lastro.server.outage.Drills.assertRefused;
import static dev.lastro.server.outage.Drills.awaitIndexed;
import static dev.lastro.server.outage.Drills.ids;
import static dev.lastro.server.outage.Drills.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.model.TenantStatus;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.Document;
import dev.lastro.producer.ProducerSettings;
import dev.lastro.producer.PublishResult;
import dev.lastro.producer.QueueFullException;
import dev.lastro.producer.Refusal;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.MockProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One tenant floods a small installation, and another must not notice. */
class FairSharesTest {

    private static final MockProvider PROVIDER = MockProvider.start();
    private static Stack stack;

    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final String noisyName = Stack.unique("noisy");
    private final Client noisy = stack.tenant(noisyName).in(collection);
    private final Client quiet = stack.newTenant().in(collection);

    @BeforeAll
    static void start() {
        stack = new Stack(
                        "lastro.queues.live.max-length=20",
                        "lastro.queues.bulk.max-length=100",
                        "lastro.worker.live.prefetch=4",
                        "lastro.worker.bulk.concurrency=2",
                        "lastro.worker.bulk.prefetch=8",
                        "lastro.limits.file=10MB",
                        "lastro.files.spool-size=100MB")
                .withModel("mock", PROVIDER);
        stack.start("all");
    }

    @AfterAll
    static void stop() {
        stack.close();
        PROVIDER.close();
    }

    @AfterEach
    void drain() {
        PROVIDER.heal();
        stack.admin().typed().admin().setPaused("live", false);
        await().until(() ->
                Stream.of("live", "bulk").allMatch(lane -> status(stack).number("/lanes/" + lane + "/depth") == 0));
    }

    @Test
    void aFloodByAmqpIsRefusedToItsOwnTenantAndHoldsUpNoOther() {
        noisy.index("first", Map.of("text", "otter"));
        PROVIDER.hangOn("flood");
        List<String> accepted = new ArrayList<>(List.of("first"));
        try (AmqpLastroProducer producer =
                new AmqpLastroProducer(Wire.factory(stack), ProducerSettings.DEFAULT.withCollection(collection))) {
            await().pollInterval(Duration.ofMillis(5))
                    .during(Duration.ofSeconds(1))
                    .until(() -> {
                        String id = Stack.unique("flood");
                        PublishResult result = producer.publishAll(List.of(Document.builder(id)
                                        .tenant(noisyName)
                                        .text(id)
                                        .bulk()
                                        .build()))
                                .getFirst();
                        return result instanceof Refusal refusal
                                ? refusal.cause() instanceof QueueFullException
                                : !accepted.add(id);
                    });

            assertRefused(noisy.send("PUT", "documents/more?lane=bulk", Map.of("text", "flood")), "queue_full");
            producer.upsert(Document.builder("by-amqp")
                    .tenant("calm")
                    .text("walrus")
                    .bulk()
                    .build());
        }
        stack.tenant("calm").in(collection).awaitState("by-amqp", "indexed");
        quiet.send("PUT", "documents/by-http?lane=bulk&wait=60s", Map.of("text", "seal"))
                .expect(200);
        assertThat(ids(noisy, "indexed")).containsExactly("first");
        assertThat(status(stack).number("/lanes/bulk/depth")).isGreaterThanOrEqualTo(100);
        await().until(() -> stack.api().metric("lastro_tenant_lag_seconds", noisyName) > 0);
        await().untilAsserted(() -> assertThat(
                        stack.admin().typed().admin().collection(collection).tenants())
                .filteredOn(tenant -> tenant.refusals() > 0)
                .extracting(TenantStatus::tenant)
                .containsExactly(noisyName));

        PROVIDER.release();
        await().untilAsserted(() -> assertThat(ids(noisy, "indexed")).containsExactlyInAnyOrderElementsOf(accepted));
    }

    @Test
    void aLaneThatOneTenantHasFilledTakesAnothersWritesAndEveryDelete() {
        noisy.index("old", Map.of("text", "otter"));
        stack.admin().typed().admin().setPaused("live", true);
        await().until(() -> Wire.consumers(stack, "lastro.live") == 0);
        await().pollInterval(Duration.ofMillis(1))
                .until(() -> noisy.put(Stack.unique("filler"), Map.of("text", "filler"))
                                .status()
                        == 503);

        for (int i = 0; i < 5; i++) {
            quiet.put("quiet-" + i, Map.of("text", "walrus")).expect(202);
        }
        noisy.delete("old", "").expect(202);
        assertRefused(noisy.put("more", Map.of("text", "filler")), "queue_full");
        assertThat(noisy.find("otter")).isEmpty();

        stack.admin().typed().admin().setPaused("live", false);
        awaitIndexed(quiet, 5);
        noisy.awaitState("old", "deleted");
    }

    @Test
    void ofManyWritesToOneDocumentOnlyTheHighestIsEmbedded() {
        noisy.index("other", Map.of("text", "otter"));
        PROVIDER.hangOn("revision");
        PROVIDER.forgetCalls();
        List<UUID> writes = new ArrayList<>();
        for (int version = 1; version <= 15; version++) {
            writes.add(UUID.fromString(noisy.put("hot", Map.of("text", "revision " + version, "version", version))
                    .expect(202)
                    .text("/write_id")));
        }
        await().until(() -> Wire.on(stack, channel -> channel.messageCount("lastro.live")) == 0);

        PROVIDER.release();

        await().untilAsserted(
                        () -> assertThat(noisy.typed().collection(collection).receipts(writes, Duration.ZERO))
                                .hasSize(15));
        assertThat(noisy.document("hot").number("/version")).isEqualTo(15);
        assertThat(PROVIDER.inputs().stream().filter(input -> input.contains("revision")))
                .hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void oneTenantsDeadFilesLeaveRoomInTheSpool() {
        byte[] unreadable = new byte[9 << 20];
        await().until(() -> noisy.send("PUT", "files/" + Stack.unique("scan") + "?wait=60s", unreadable)
                .text("/code")
                .equals("spool_full"));

        quiet.send("PUT", "files/scan", unreadable).expect(202);
    }
}
