package dev.lastro.server.outage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.protocol.Topology;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.servers.Broker;
import dev.lastro.testing.servers.Servers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Troubles that leave both servers answering. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StatusTruthTest {

    private final MockProvider provider = MockProvider.start();
    private final Stack stack = new Stack("lastro.api.reply-memory=10MB").withModel("mock", provider);
    private final Stack.Embedded node = stack.start("all");

    @BeforeEach
    void startWell() {
        await().untilAsserted(
                        () -> assertThat(Drills.status(stack).text("/summary")).isEqualTo("All is well."));
    }

    @AfterAll
    void stop() {
        stack.close();
        provider.close();
    }

    @Test
    void aFullDiskIsNamedAndTheWorkerBacksOff() {
        Client tenant = Drills.tenantOf(stack, "mock");
        stack.sql("""
                create sequence tries;
                create function no_room() returns trigger language plpgsql as
                    'begin perform nextval(''tries''); raise disk_full; end';
                create trigger no_room before insert on document_texts for each row execute function no_room()
                """).update();
        tenant.put("a", Map.of("text", "walrus")).expect(202);

        Drills.awaitWarning(stack, "PostgreSQL's disk is full");
        long tries = tries();
        await().during(Duration.ofSeconds(2))
                .until(() -> tries() <= tries + 3
                        && !Drills.status(stack).text("/summary").equals("All is well."));

        stack.sql("drop trigger no_room on document_texts").update();
        tenant.awaitState("a", "indexed");
    }

    @Test
    void aLaneThatHasLostItsBindingSaysSoBeforeAnyWriteIsRefused() {
        Wire.on(stack, channel -> channel.queueUnbind("lastro.bulk", Topology.EXCHANGE, "bulk"));

        Drills.awaitWarning(stack, "The bulk lane is not bound to lastro.documents, and its writes are refused");
        assertThat(node.metric("lastro_lane_refusing", "bulk")).isOne();

        Wire.on(stack, channel -> channel.queueBind("lastro.bulk", Topology.EXCHANGE, "bulk"));
    }

    @Test
    void aPausedLaneThatIsFullByAPolicySaysThatItRefusesWrites() {
        Client tenant = Drills.tenantOf(stack, "mock");
        Broker broker = Servers.shared().broker();
        stack.cli(tenant, "lanes", "pause", "live").expect(0);
        await().until(() -> Wire.consumers(stack, "lastro.live") == 0);
        broker.ctl("set_policy", "-p", stack.virtualHost().name(), "short", "lastro.live", "{\"max-length\": 3}");

        await().until(() ->
                tenant.put(Stack.unique("a"), Map.of("text", "walrus")).status() == 503);

        await().until(() -> Drills.status(stack).number("/lanes/live/max_length") == 3);
        assertThat(Drills.status(stack).text("/summary"))
                .isEqualTo("The live lane is full, and its writes are refused.");
        broker.ctl("clear_policy", "-p", stack.virtualHost().name(), "short");
        stack.cli(tenant, "lanes", "resume", "live").expect(0);
    }

    @Test
    void anApiThatHasNeverReadPostgresSaysUnknown() {
        try (Node blind = stack.launch("api", "spring.datasource.password=wrong")) {
            Client admin = stack.admin().at(blind.url());
            await().until(() ->
                    admin.get("/v1/status").text("/dependencies/rabbitmq").equals("up"));

            String status = stack.cli(admin, "status").expect(0);

            assertThat(status)
                    .containsPattern("(?i)dead letters\\W+unknown")
                    .contains("The workers are unknown")
                    .doesNotContain("No worker");
            assertThat(List.of("lastro_dead_letters", "lastro_workers", "lastro_lane_lag_seconds"))
                    .allSatisfy(name -> assertThat(blind.metric(name)).isNaN());
        }
    }

    @Test
    void aReplayedLetterLagsFromItsReplay() {
        Client tenant = Drills.tenantOf(stack, "mock");
        tenant.index("a", Map.of("text", "walrus", "deliver_by", "2020-01-01T00:00:00Z"));
        stack.sql("update letters set sent_at = now() - interval '1 day'").update();
        stack.cli(tenant, "lanes", "pause", "live").expect(0);
        await().until(() -> Wire.consumers(stack, "lastro.live") == 0);

        stack.admin().post("/v1/dead-letters/replay", Map.of("all", true)).expect(200);

        assertThat(Drills.status(stack).number("/lanes/live/waiting")).isOne();
        assertThat(Drills.status(stack).number("/lanes/live/lag_seconds")).isLessThan(3_600);
        stack.cli(tenant, "lanes", "resume", "live").expect(0);
        tenant.awaitState("a", "indexed");
    }

    @Test
    void aRevokedKeyGetsNoGraceFromAServerThatAnswers() {
        Client writer = Drills.tenantOf(stack, "mock");
        stack.sql("update api_keys set revoked_at = now() where id = ?")
                .param(writer.get("/v1/keys/self").text("/id"))
                .update();

        // Each look-up now fails, as it does for want of a connection.
        stack.sql("alter table api_keys rename to api_keys_away").update();
        try {
            await().pollInterval(Duration.ofMillis(500))
                    .until(() -> writer.put("a", Map.of("text", "")).status() / 100 != 2);
        } finally {
            stack.sql("alter table api_keys_away rename to api_keys").update();
        }
        writer.get("/v1/keys/self").expect(401);
    }

    @Test
    void readersThatStallAreBoundedAndDroppedWhileOthersAreServed() throws IOException {
        Client tenant = Drills.tenantOf(stack, "mock");
        String text =
                IntStream.range(0, 100).mapToObj(i -> "# Part\n\nwalrus " + i).collect(Collectors.joining("\n\n"));
        tenant.index("a", Map.of("text", text, "metadata", Map.of("padding", "x".repeat(60_000))));
        Map<String, Object> large = Map.of("query", "walrus", "mode", "keyword", "k", 100);
        String body = Client.JSON.writeValueAsString(large);
        URI api = URI.create(tenant.url());

        try (Socket stalled = new Socket()) {
            stalled.setReceiveBufferSize(4_096);
            stalled.connect(new InetSocketAddress(api.getHost(), api.getPort()));
            stalled.getOutputStream()
                    .write(
                            "POST /v1/collections/%s/search HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                                    .formatted(tenant.collection(), tenant.key(), body.length(), body)
                                    .getBytes(UTF_8));
            assertThat(stalled.getInputStream().read()).isEqualTo('H');

            Drills.assertRefused(tenant.post("search", large), "overloaded");
            tenant.search(Map.of("query", "walrus", "k", 5));
            await("the stalled reader to be dropped")
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> tenant.post("search", large).status() == 200);
        }
    }

    private long tries() {
        return stack.sql("select last_value from tries").query(Long.class).single();
    }
}
