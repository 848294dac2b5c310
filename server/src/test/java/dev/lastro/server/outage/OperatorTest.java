package dev.lastro.server.outage;

import static dev.lastro.server.outage.Drills.awaitIndexed;
import static dev.lastro.server.outage.Drills.deadLetters;
import static dev.lastro.server.outage.Drills.queueBulk;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.ProviderFault;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Dead letters, misplaced messages, limits and capacity, on a stack whose servers stay up. */
class OperatorTest {

    private static final String LETTERS = "/v1/dead-letters";

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");
    private final Client tenant = stack.tenant(tenantName).in(stack.newCollection(Map.of("model", "mock")));
    private final Client admin = stack.admin();

    @AfterEach
    void heal() {
        Shared.PROVIDER.heal();
    }

    @Test
    void eachUnusableMessageIsOneDeadLetterAndTheNextIsProcessed() {
        String since =
                stack.sql("select to_json(now()) #>> '{}'").query(String.class).single();
        String missing = Stack.unique("missing");
        String valid = Wire.upsert(tenant.collection(), tenantName, "next", "walrus");

        Wire.publish(
                stack,
                "live",
                "not JSON " + missing,
                valid.replace("\"schema\":1", "\"schema\":99").replace("next", "future"),
                Wire.upsert(missing, tenantName, "early", "penguin"),
                valid);

        tenant.awaitState("next", "indexed");
        String causes = LETTERS + "/causes?since=" + Client.encode(since);
        await().untilAsserted(() -> assertThat(admin.get(causes).each("/items", "code"))
                .containsExactlyInAnyOrder("malformed", "unknown_schema", "unknown_collection"));
        assertThat(admin.get(causes).each("/items", "count")).containsOnly("1");

        admin.in(missing).send("PUT", "", Map.of("model", "mock")).expect(200);
        stack.cli(tenant, "dlq", "replay", "--collection", missing).expect(0);
        tenant.in(missing).awaitState("early", "indexed");
    }

    @Test
    void aLetterIsShownReplayedDownloadedAndDiscardedWithARecordOfEachKey() {
        Reply operatorKey = admin.post("/v1/keys", Map.of("tenant", "*", "roles", List.of("admin")));
        Client operator = stack.client(operatorKey.text("/key"));
        String id = letterFor("a", 1);
        String letter = LETTERS + "/" + id;
        assertThat(admin.get(letter).text("/stage")).isEqualTo("embed");
        assertThat(admin.get(letter).text("/preview")).contains("poison").doesNotContain("ana@example.com");
        assertThat(stack.cli(tenant, "dlq", "list", "--by-cause", "--tenant", tenantName)
                        .expect(0))
                .contains("model_rejected");

        for (int attempts = 2; attempts <= 4; attempts++) {
            assertThat(operator.post(LETTERS + "/replay", Map.of("ids", List.of(id)))
                            .number("/count"))
                    .isOne();
            String expected = Integer.toString(attempts);
            await().until(() -> admin.get(letter).text("/attempts").equals(expected));
        }
        stack.key(Map.of("tenant", "*", "roles", List.of("observe")))
                .get(letter + "/body")
                .expect(403);
        assertThat(stack.cli(tenant, "dlq", "show", id, "--body").expect(0)).contains("ana@example.com");
        assertThat(stack.cli(tenant, "dlq", "show", id).expect(0)).contains("model_rejected", operatorKey.text("/id"));
        assertThat(stack.cli(tenant, "dlq", "discard", id, "--dry-run").expect(0))
                .contains("Would discard 1");
        admin.post(LETTERS + "/discard", Map.of()).expect(400);
        stack.cli(tenant, "dlq", "discard", id).expect(0);

        admin.get(letter).expect(404);
        Reply history = admin.get(letter + "/history");
        assertThat(String.join(" ", history.each("/items", "event")))
                .isEqualTo("failed replayed failed replayed failed replayed failed downloaded discarded");
        assertThat(history.each("/items", "key_id")).endsWith(operatorKey.text("/id"), "", "admin-key", "admin-key");
    }

    @Test
    void aPreviewIsOnlyForKeysThatMayRead() {
        String id = letterFor("a", 1);
        Client observer = stack.key(Map.of("tenant", "*", "roles", List.of("observe")));
        Client reader = stack.key(Map.of("tenant", "*", "roles", List.of("observe", "read")));

        for (String path : List.of(LETTERS + "/" + id, LETTERS + "?tenant=" + tenantName)) {
            assertThat(observer.get(path).body()).contains("model_rejected").doesNotContain("poison");
            assertThat(reader.get(path).body()).contains("poison");
        }
        admin.post(LETTERS + "/discard", Map.of("ids", List.of(id))).expect(200);
    }

    @Test
    void degradedAnswersAreToldBeforeDeadLetters() {
        String id = letterFor("a", 1);
        // As many as all the other tests have asked, so that the share does not depend on them.
        stack.sql("""
                insert into traces (id, at, kind, tenant, collection, status, cache, detail)
                select 'id', now(), 'answer', ?, 'default', 'degraded', 'miss', '{}'
                from generate_series(0, (select count(*) from traces))
                """).param(tenantName).update();
        try {
            Drills.awaitWarning(stack, "At least 5% of answers were degraded");

            Reply status = Drills.status(stack);
            assertThat(status.text("/summary")).doesNotContain("dead letter");
            assertThat(status.json().get("warnings").toString()).endsWith("an operator.\"]");
        } finally {
            stack.sql("delete from traces where tenant = ?").param(tenantName).update();
            admin.post(LETTERS + "/discard", Map.of("ids", List.of(id))).expect(200);
        }
    }

    @Test
    void aLaterWriteClosesALetterSoThatNoReplayCanUndoIt() {
        String id = letterFor("a", 1);

        tenant.index("a", Map.of("text", "mended", "version", 2));

        assertThat(admin.post(LETTERS + "/replay", Map.of("ids", List.of(id))).number("/count"))
                .isZero();
        assertThat(deadLetters(stack, tenant).each("/items", "id")).isEmpty();
        assertThat(tenant.everything().each("/hits", "text")).containsExactly("mended");
    }

    @Test
    void anOversizeLiveMessageMovesToTheBulkLane() {
        stack.cli(tenant, "lanes", "pause", "bulk").expect(0);
        try {
            await().until(() -> Wire.consumers(stack, "lastro.bulk") == 0);
            Wire.publish(stack, "live", Wire.upsert(tenant.collection(), tenantName, "large", "walrus ".repeat(5_000)));

            await().until(() -> Wire.on(stack, channel -> channel.messageCount("lastro.bulk")) == 1);
        } finally {
            stack.cli(tenant, "lanes", "resume", "bulk").expect(0);
        }
        tenant.awaitState("large", "indexed");
    }

    @Test
    void aKeyOverItsRateLimitIsToldWhenToReturnAndOthersAreServed() {
        Client limited = stack.key(Map.of("tenant", tenantName, "roles", List.of("read"), "rate_limit", 1));

        Reply refusal = await().until(() -> limited.get("documents"), reply -> reply.status() == 429);

        assertThat(refusal.text("/code")).isEqualTo("rate_limited");
        assertThat(refusal.header("Retry-After")).isEqualTo("1");
        tenant.get("documents").expect(200);
        await().until(() -> limited.get("documents").status() == 200);
    }

    @Test
    void theCapacityOfTheRunningFleetIsMeasured() {
        queueBulk(tenant, 20);
        awaitIndexed(tenant, 20);

        Reply capacity = await().until(
                        () -> admin.get("/v1/capacity?tolerated_wait=10s").expect(200),
                        reply -> reply.json()
                                        .at("/lanes/bulk/forecast/arrival_rate")
                                        .asDouble(0)
                                > 0);

        double rate = capacity.json().at("/lanes/bulk/forecast/capacity").asDouble();
        assertThat(capacity.number("/lanes/bulk/forecast/queue_bound"))
                .isPositive()
                .isEqualTo((long) (10 * rate));
        assertThat(capacity.number("/lanes/bulk/workers")).isEqualTo(2);
        assertThat(stack.api().metric("lastro_workers_recommended", "bulk")).isPositive();
        assertThat(stack.cli(tenant, "capacity", "--tolerated-wait", "1.5s").expect(0))
                .contains("live", "bulk", "utilisation", "queue bound");
        admin.get("/v1/capacity?tolerated_wait=soon").expect(400);
        tenant.get("/v1/capacity").expect(403);
    }

    private String letterFor(String document, int version) {
        Shared.PROVIDER.failInputsContaining("poison", ProviderFault.status(400));
        tenant.index(document, Map.of("text", "poison from ana@example.com", "version", version));
        return deadLetters(stack, tenant).text("/items/0/id");
    }
}
