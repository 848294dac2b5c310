package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.GetResponse;
import dev.lastro.index.receipt.OutcomeEvents;
import dev.lastro.producer.Document;
import dev.lastro.producer.LastroProducer;
import dev.lastro.producer.OutcomeEvent;
import dev.lastro.producer.OutcomeListener;
import dev.lastro.producer.autoconfigure.LastroProducerAutoConfiguration;
import dev.lastro.producer.autoconfigure.OutcomesAutoConfiguration;
import dev.lastro.protocol.Topology;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.ProviderFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.amqp.autoconfigure.RabbitAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OutcomeEventsTest {

    private final Stack stack = Shared.stack();
    private final String name = Stack.unique("tenant");
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client tenant = stack.tenant(name).in(collection);
    private final List<String> queues = new ArrayList<>();

    @AfterEach
    void mend() {
        Shared.PROVIDER.heal();
        queues.forEach(queue -> Wire.on(stack, channel -> channel.queueDelete(queue)));
        stack.admin().post("/v1/dead-letters/discard", Map.of("tenant", name)).expect(200);
    }

    @Test
    void eachConcludedWriteHasItsReceiptAsAnEventThoughAnotherListenersQueueIsFull() {
        bind(collection + ".*", Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        String queue = bind(collection + ".*", Map.of());

        List<Reply> receipts = List.of(
                tenant.index("a", Map.of("text", "walrus", "version", 2)),
                tenant.index("a", Map.of("text", "walrus", "version", 3)),
                tenant.index("a", Map.of("text", "seal", "version", 1)),
                tenant.index("a", Map.of("text", "otter", "version", 3)),
                tenant.delete("a", "?version=4&wait=60s"));

        Map<String, JsonNode> events = new HashMap<>();
        await().until(() -> drain(queue, events).size() == receipts.size());
        assertThat(receipts)
                .extracting(receipt -> receipt.text("/outcome"))
                .containsExactly("indexed", "unchanged", "stale", "failed", "deleted");
        receipts.forEach(receipt -> assertThat(canonical(events.get(collection + "." + receipt.text("/outcome"))))
                .isEqualTo(canonical(((ObjectNode) receipt.json())
                        .put("collection", collection)
                        .put("tenant", name))));
        assertThat(events.toString()).doesNotContain("walrus", "seal", "otter");
    }

    @Test
    void aWriteToAMistypedCollectionFailsInAnEvent() {
        String queue = bind("mistyped.failed", Map.of());

        Wire.publish(stack, "live", Wire.upsert("mistyped", name, "a", "walrus"));

        Map<String, JsonNode> events = new HashMap<>();
        await().until(() -> !drain(queue, events).isEmpty());
        assertThat(events.get("mistyped.failed").at("/error/code").asString()).isEqualTo("unknown_collection");
    }

    @Test
    void aListenerThatThrowsGetsItsEventAgainAndHearsOfAReplay() {
        List<OutcomeEvent> heard = new CopyOnWriteArrayList<>();
        AtomicBoolean thrown = new AtomicBoolean();
        queues.add("lastro.outcomes." + name);
        Shared.PROVIDER.failInputsContaining("poison", ProviderFault.error(400, "invalid_request_error", "No"));

        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        RabbitAutoConfiguration.class,
                        LastroProducerAutoConfiguration.class,
                        OutcomesAutoConfiguration.class))
                .withPropertyValues(stack.virtualHost().springProperties().entrySet().stream()
                        .map(Object::toString)
                        .toArray(String[]::new))
                .withPropertyValues(
                        "spring.application.name=" + name,
                        "lastro.outcomes.collection=" + collection,
                        "lastro.producer.timeout=60s")
                .withBean(OutcomeListener.class, () -> event -> {
                    if (!thrown.getAndSet(true)) {
                        throw new ClassCastException();
                    }
                    heard.add(event);
                })
                .run(service -> {
                    UUID write = service.getBean(LastroProducer.class)
                            .upsert(Document.builder("a")
                                    .collection(collection)
                                    .tenant(name)
                                    .text("poison")
                                    .build())
                            .writeId();
                    await().until(() -> heard.size() == 1);
                    assertThat(tenant.typed().collection(collection).receipts(List.of(write), Duration.ZERO))
                            .hasSize(1);
                    Shared.PROVIDER.heal();
                    stack.admin()
                            .post("/v1/dead-letters/replay", Map.of("tenant", name))
                            .expect(200);

                    await().untilAsserted(() -> assertThat(heard)
                            .extracting(OutcomeEvent::writeId, OutcomeEvent::outcome)
                            .containsExactly(
                                    tuple(write, OutcomeEvent.Result.FAILED),
                                    tuple(write, OutcomeEvent.Result.INDEXED)));
                    assertThat(heard.getFirst().error().code()).isEqualTo("model_rejected");
                });
    }

    @Test
    void eventsBeyondTheBoundAreDroppedOldestFirst() {
        OutcomeEvents events = stack.api().context().getBean(OutcomeEvents.class);
        stack.sql(
                        "insert into outcome_events (tenant, routing_key, event, leased_until) select ?, 'a.b', n::text, 'infinity' from generate_series(1, 5) as n")
                .param(name)
                .update();

        events.trimTo(2);

        assertThat(stack.sql("delete from outcome_events where tenant = ? returning event")
                        .param(name)
                        .query(String.class)
                        .list())
                .hasSizeLessThanOrEqualTo(2)
                .contains("5");
    }

    private String bind(String pattern, Map<String, Object> arguments) {
        String queue = Stack.unique("listener");
        queues.add(queue);
        return Wire.on(stack, channel -> {
            channel.queueDeclare(queue, true, false, false, arguments);
            channel.queueBind(queue, Topology.OUTCOMES, pattern);
            return queue;
        });
    }

    private Map<String, JsonNode> drain(String queue, Map<String, JsonNode> byRoutingKey) {
        return Wire.on(stack, channel -> {
            for (GetResponse next; (next = channel.basicGet(queue, true)) != null; ) {
                byRoutingKey.put(next.getEnvelope().getRoutingKey(), Client.JSON.readTree(next.getBody()));
            }
            return byRoutingKey;
        });
    }

    /** A cost of nothing has as many zeros as its source gave it. */
    private static String canonical(JsonNode event) {
        return ((ObjectNode) event.deepCopy())
                .put("cost", event.get("cost").asDouble())
                .toString();
    }
}
