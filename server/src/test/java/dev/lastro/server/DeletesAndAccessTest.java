package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.index.document.SupersededWrites;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for versions, deletes and groups, by HTTP and straight through the broker. */
class DeletesAndAccessTest {

    private final Stack stack = Shared.stack();
    private final MockProvider provider = Shared.PROVIDER;
    private final String name = Stack.unique("tenant");
    private final Client tenant = stack.tenant(name).in(stack.newCollection(Map.of("model", "mock")));
    private final Client admin = stack.admin().in(tenant.collection()).with("Lastro-Tenant", name);

    @AfterEach
    void restore() {
        provider.heal();
        stack.cli(tenant, "lanes", "resume", "live").expect(0);
    }

    @ParameterizedTest
    @CsvSource({"&version=3, stale", "'', indexed"})
    void aDeleteAtTheSameVersionOrWithNoneDeletesAndOnlyTheLatterLetsTheIdStartAfresh(String version, String again) {
        assertThat(tenant.index("a", Map.of("text", "otter", "version", 0)).text("/outcome"))
                .isEqualTo("indexed");
        tenant.index("a", Map.of("text", "walrus", "version", 3));

        assertThat(tenant.delete("a", "?wait=60s" + version).text("/outcome")).isEqualTo("deleted");

        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.document("a").text("/state")).isEqualTo("deleted");
        assertThat(tenant.index("a", Map.of("text", "penguin", "version", 1)).text("/outcome"))
                .isEqualTo(again);
    }

    @Test
    void theSameVersionWithOtherGroupsFailsAtOnceAndHidesTheTextUntilALaterWriteApplies() {
        tenant.index("a", Map.of("text", "walrus", "version", 3));
        pause();

        Reply conflict = tenant.put("a", Map.of("text", "walrus", "version", 3, "groups", List.of("hr")))
                .expect(200);

        assertThat(conflict.text("/error/code")).isEqualTo("version_conflict");
        assertThat(tenant.put("a", Map.of("text", "walrus", "version", 3)).text("/outcome"))
                .isEqualTo("unchanged");
        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.findAs("walrus", "hr")).containsExactly("a");
        assertThat(tenant.document("a").text("/error/code")).isEqualTo("version_conflict");
        assertThat(tenant.put("a", Map.of("text", "walrus", "version", 4)).text("/outcome"))
                .isEqualTo("unchanged");
        assertThat(tenant.find("walrus")).containsExactly("a");
        assertThat(stack.admin().get("/v1/dead-letters?tenant=" + name).each("/items", "id"))
                .isEmpty();
    }

    @Test
    void whileTheLaneIsPausedDeletesRestrictionsAndPurgesHoldFromTheReplyOn() {
        List.of("deleted", "restricted", "purged", "again")
                .forEach(id -> tenant.index(id, Map.of("text", "walrus", "version", 5)));
        pause();

        tenant.delete("deleted", "").expect(202);
        tenant.put("restricted", Map.of("text", "walrus", "version", 6, "groups", List.of("hr")))
                .expect(202);
        String queued = tenant.put("purged", Map.of("text", "walrus two", "version", 6))
                .expect(202)
                .text("/write_id");
        admin.delete("purged", "?purge=true").expect(200);
        tenant.batch(
                "",
                List.of(Map.of("id", "again", "delete", true), Map.of("id", "again", "text", "penguin", "version", 0)));

        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.findAs("walrus", "hr")).containsExactly("restricted");
        stack.cli(tenant, "lanes", "resume", "live").expect(0);
        assertThat(tenant.post("receipts?wait=60s", Map.of("write_ids", List.of(queued)))
                        .each("/results", "outcome"))
                .containsExactly("stale");
        tenant.document("purged").expect(404);
        tenant.awaitState("again", "indexed");
        assertThat(tenant.find("walrus penguin")).containsExactly("again");
    }

    @Test
    void aKeyCannotChangeADocumentThatAPendingRestrictionHidesFromIt() {
        Client engineer = stack.key(Map.of("tenant", name, "roles", List.of("write"), "groups", List.of("eng")))
                .in(tenant.collection());
        tenant.index("a", Map.of("text", "walrus", "version", 1));
        tenant.index("a", Map.of("text", "walrus", "version", 1, "groups", List.of("hr")));

        engineer.put("a", Map.of("text", "penguin", "version", 2)).expect(403);
        engineer.delete("a", "").expect(403);

        admin.delete("a", "?purge=true").expect(200);
        publishAndAwait("a", Map.of("text", "late", "groups", List.of("hr"), "sent_at", 1));
        assertThat(engineer.index("a", Map.of("text", "penguin")).text("/outcome"))
                .isEqualTo("indexed");
    }

    @Test
    void aFailedWriteThatWidensTheGroupsLeavesTheOldTextToItsReaders() {
        tenant.index("a", Map.of("text", "walrus", "groups", List.of("staff")));
        provider.failInputsContaining("poison", ProviderFault.status(400));

        tenant.index("a", Map.of("text", "poison", "groups", List.of("staff", "contractors")));

        assertThat(tenant.document("a").text("/state")).isEqualTo("failed");
        assertThat(tenant.findAs("walrus", "staff")).containsExactly("a");
        assertThat(tenant.findAs("walrus", "contractors")).isEmpty();
    }

    /** Each message is concluded before the next is published, so the workers really see this order. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void aReCreationOverAmqpEndsIndexedInEveryOrderOfArrival(int firstVersion) {
        List<Map<String, Object>> life = List.of(
                Map.of("text", "walrus", "version", firstVersion, "sent_at", 1_000),
                Map.of("delete", true, "sent_at", 2_000),
                Map.of("text", "penguin", "version", 0, "sent_at", 3_000));
        List<String> orders = List.of("012", "021", "102", "120", "201", "210");

        for (String order : orders) {
            order.chars().forEach(digit -> publishAndAwait(order, life.get(digit - '0')));
        }

        await().untilAsserted(() -> assertThat(tenant.find("penguin")).containsExactlyInAnyOrderElementsOf(orders));
        orders.forEach(order -> tenant.awaitState(order, "indexed"));
        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(letters()).isZero();
    }

    @Test
    void aSupersededWriteIsKeptOnlyForAWhile() {
        tenant.index("a", Map.of("text", "walrus", "version", 5));
        assertThat(tenant.put("a", Map.of("text", "penguin", "version", 1)).text("/outcome"))
                .isEqualTo("stale");
        SupersededWrites superseded = stack.api().context().getBean(SupersededWrites.class);

        superseded.expire();
        assertThat(letters()).isOne();
        stack.sql("update letters set last_failed_at = now() - interval '1 day' where tenant = ?")
                .param(name)
                .update();
        superseded.expire();

        assertThat(letters()).isZero();
        assertThat(stack.sql("select pending_writes is null from documents where tenant = ?")
                        .param(name)
                        .query(Boolean.class)
                        .single())
                .isTrue();
    }

    @Test
    void deletesAndRestrictionsOverAmqpGetPastWritesThatAModelHoldsUp() {
        List.of("deleted", "restricted").forEach(id -> tenant.index(id, Map.of("text", "walrus", "version", 1)));
        provider.hang();
        Wire.publish(
                stack,
                "live",
                IntStream.range(0, 100)
                        .mapToObj(i -> Wire.upsert(tenant.collection(), name, "held-" + i, "text " + i))
                        .toArray(String[]::new));

        Wire.publish(
                stack,
                "live",
                message(
                        "restricted",
                        Map.of("text", "walrus two", "version", 2, "groups", List.of("hr"), "sent_at", 1)));
        publishAndAwait("deleted", Map.of("delete", true, "version", 1, "sent_at", 1));

        assertThat(provider.inFlight()).as("calls that still hang").isPositive();
        await().untilAsserted(() -> assertThat(tenant.find("walrus")).isEmpty());
        provider.heal();
        await().until(() -> tenant.get("documents?limit=1000&state=indexed")
                        .each("/items", "id")
                        .size()
                == 101);
    }

    @Test
    void beyondTheBoundOnSupersededWritesTheTenantWithTheMostLosesItsOldest() {
        String noisyName = Stack.unique("noisy");
        Client noisy = stack.tenant(noisyName).in(tenant.collection());
        supersede(tenant, "a");
        List.of("first", "second", "third").forEach(id -> supersede(noisy, id));
        stack.sql("update letters set size = 100 << 20 where tenant = ?")
                .param(noisyName)
                .update();

        stack.api().context().getBean(SupersededWrites.class).expire();

        assertThat(letters()).isOne();
        assertThat(stack.sql("delete from letters where tenant = ? returning document_id")
                        .param(noisyName)
                        .query(String.class)
                        .list())
                .containsExactlyInAnyOrder("second", "third");
    }

    private static void supersede(Client client, String id) {
        client.index(id, Map.of("text", "walrus", "version", 5));
        assertThat(client.put(id, Map.of("text", "penguin", "version", 1)).text("/outcome"))
                .isEqualTo("stale");
    }

    private void publishAndAwait(String id, Map<String, Object> fields) {
        Map<String, Object> all = new HashMap<>(fields);
        String writeId = UUID.randomUUID().toString();
        all.put("write_id", writeId);
        Wire.publish(stack, "live", message(id, all));
        assertThat(tenant.post("receipts?wait=25s", Map.of("write_ids", List.of(writeId)))
                        .each("/results", "outcome"))
                .hasSize(1);
    }

    private String message(String id, Map<String, Object> fields) {
        return Wire.message(tenant.collection(), name, id, fields);
    }

    private long letters() {
        return stack.sql("select count(*) from letters where tenant = ?")
                .param(name)
                .query(Long.class)
                .single();
    }

    private void pause() {
        await().until(() -> Wire.consumers(stack, "lastro.live") == 8);
        stack.cli(tenant, "lanes", "pause", "live").expect(0);
        await().until(() -> Wire.consumers(stack, "lastro.live") == 0);
    }
}
