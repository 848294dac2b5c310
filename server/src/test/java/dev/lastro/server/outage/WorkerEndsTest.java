package dev.lastro.server.outage;

import static dev.lastro.server.outage.Drills.awaitIndexed;
import static dev.lastro.server.outage.Drills.deadLetters;
import static dev.lastro.server.outage.Drills.ids;
import static dev.lastro.server.outage.Drills.status;
import static dev.lastro.server.outage.Drills.tenantOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.index.letter.RetryQueue;
import dev.lastro.protocol.Lane;
import dev.lastro.server.Lastro;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import dev.lastro.testing.servers.Broker;
import dev.lastro.testing.servers.Jvm;
import dev.lastro.testing.servers.Relay;
import dev.lastro.testing.servers.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Workers that are killed, shut down or cut off with work in hand. Each test starts with none. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WorkerEndsTest {

    private final MockProvider provider = MockProvider.start();
    private final Stack stack = new Stack().withModel("mock", provider);
    private final Stack.Embedded api = stack.start("api");

    @AfterEach
    void heal() {
        provider.heal();
        provider.forgetCalls();
    }

    @AfterAll
    void stop() {
        stack.close();
        provider.close();
    }

    @Test
    void aWorkerKilledBeforeOneCommitAndAfterAnotherLeavesOneSetOfPassagesEach() throws Exception {
        Client tenant = tenantOf(stack, "mock");
        try (Relay relay = new Relay(stack.virtualHost());
                Connection blocker = stack.connect();
                Statement statement = blocker.createStatement()) {
            Process child = startChildWorker(relay);
            try {
                await("a JVM to start, which can outlast a write's wait")
                        .atMost(Duration.ofMinutes(3))
                        .until(() -> Wire.consumers(stack, "lastro.live") > 0);
                tenant.index("uncommitted", Map.of("text", "old walrus"));
                await().until(() -> status(stack).number("/lanes/live/depth") == 0);
                relay.goDeaf();
                assertThat(tenant.index("unacknowledged", Map.of("text", "penguin"))
                                .text("/outcome"))
                        .isEqualTo("indexed");

                blocker.setAutoCommit(false);
                statement.execute("lock table receipts in share mode");
                tenant.put("uncommitted", Map.of("text", "new walrus")).expect(202);
                await("a commit that has got as far as its receipt").until(this::isReceiptBlocked);
            } finally {
                child.destroyForcibly().waitFor();
            }
            blocker.rollback();
        }
        assertThat(tenant.everything().each("/hits", "text")).containsExactlyInAnyOrder("old walrus", "penguin");

        try (Node successor = stack.start("worker")) {
            await().until(() -> successor.metric("lastro_documents_total", "outcome=\"indexed\"") == 1);
            await().until(() -> successor.metric("lastro_documents_total", "outcome=\"unchanged\"") >= 1);
        }
        assertThat(tenant.everything().each("/hits", "text")).containsExactlyInAnyOrder("new walrus", "penguin");
        assertThat(provider.inputs()).containsOnlyOnce("penguin");
    }

    @Test
    void aDocumentThatKeepsKillingWorkersIsSetApartAndThoseBesideItAreIndexed() {
        Client tenant = tenantOf(stack, "mock");
        List<String> ids = List.of("before", "killer", "after");
        ids.forEach(id -> tenant.put(id, Map.of("text", "text " + id)).expect(202));
        await("deaths until the delivery limit").until(() -> {
            Wire.on(stack, channel -> {
                for (int held = 0; held < ids.size(); held++) {
                    channel.basicGet("lastro.live", false);
                }
                return null;
            });
            return Wire.on(stack, channel -> channel.messageCount("lastro.dead")) == ids.size();
        });

        stack.cli(tenant, "lanes", "pause", "live").expect(0);
        try (Node worker = stack.start("worker")) {
            await().until(() -> status(stack).number("/lanes/live/waiting") == ids.size());
            for (int death = 0; death < 3; death++) {
                stack.sql("update letters set leased_by = 'vanished' where document_id = 'killer'")
                        .update();
                api.context().getBean(RetryQueue.class).reclaim();
            }
            stack.cli(tenant, "lanes", "resume", "live").expect(0);

            awaitIndexed(tenant, 2);
            tenant.awaitState("killer", "failed");
            assertThat(deadLetters(stack, tenant).each("/items", "code")).containsExactly("worker_crash");
            assertThat(provider.inputs()).doesNotContain("text killer");

            worker.probe("/healthz").expect(200);
        }
    }

    @Test
    void oneCrashMakesNoSuspectAndALetterThatIsTriedAloneHoldsUpNoLiveWork() {
        Client tenant = tenantOf(stack, "mock");
        RetryQueue letters = api.context().getBean(RetryQueue.class);
        try (Node worker = stack.start("worker")) {
            tenant.index("first", Map.of("text", "otter"));
            provider.failAll(ProviderFault.status(503));
            tenant.send("PUT", "documents/suspect?lane=bulk", Map.of("text", "walrus"))
                    .expect(202);
            await().until(() -> status(stack).number("/lanes/bulk/waiting") == 1);
            for (int death = 0; death < 2; death++) {
                assertThat(letters.anySuspect(Lane.BULK, Set.of())).isFalse();
                stack.sql("update letters set leased_by = 'vanished' where document_id = 'suspect'")
                        .update();
                letters.reclaim();
            }
            provider.stop();
            provider.heal();
            provider.forgetCalls();
            provider.hangOn("walrus");
            provider.restart();
            await().until(() -> provider.inputs().contains("walrus"));

            assertThat(tenant.delete("first", "?wait=20s").text("/outcome")).isEqualTo("deleted");
            assertThat(stack.newTenant()
                            .index("live", Map.of("text", "penguin"))
                            .text("/outcome"))
                    .isEqualTo("indexed");

            assertThat(provider.inFlight()).isOne();
            provider.release();
            tenant.awaitState("suspect", "indexed");
            worker.probe("/healthz").expect(200);
        }
    }

    @Test
    void consumingResumesAfterALateAckAndAShutdownFinishesTheWorkInHand() throws InterruptedException {
        Client tenant = tenantOf(stack, "mock");
        Broker broker = Servers.shared().broker();
        String virtualHost = stack.virtualHost().name();
        // The broker looks for late acknowledgements once a minute, unless it is told otherwise.
        broker.ctl("eval", "application:set_env(rabbit, channel_tick_interval, 200).");
        try (Node worker = stack.start("worker")) {
            broker.ctl("set_policy", "-p", virtualHost, "impatient", "lastro.live", "{\"consumer-timeout\": 500}");
            provider.hang();
            tenant.put("late", Map.of("text", "walrus")).expect(202);
            await("the gap")
                    .until(() -> worker.probe("/ready")
                            .text("/dependencies/consumers")
                            .equals("down"));
            provider.release();
            tenant.awaitState("late", "indexed");
            worker.awaitReady();
            assertThat(tenant.index("next", Map.of("text", "penguin")).text("/outcome"))
                    .isEqualTo("indexed");
            broker.ctl("clear_policy", "-p", virtualHost, "impatient");

            provider.hang();
            tenant.send("PUT", "documents/in-hand?lane=bulk", Map.of("text", "seal"))
                    .expect(202);
            await().until(() -> provider.inputs().contains("seal"));
            Thread shutdown = Thread.ofPlatform().start(worker::close);
            await("the idle lane's consumers").until(() -> Wire.consumers(stack, "lastro.live") == 0);
            provider.release();
            shutdown.join();
        } finally {
            broker.ctl("eval", "application:set_env(rabbit, channel_tick_interval, 60000).");
        }

        assertThat(ids(tenant, "indexed")).containsExactlyInAnyOrder("late", "next", "in-hand");
        assertThat(Wire.<Long>on(stack, channel -> channel.messageCount("lastro.bulk")))
                .isZero();
    }

    /** The client closes a channel whose call timed out. One that did not would hold the message with no taker. */
    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aDeadMessageThatIsHandedOverAfterTheWorkerGaveUpWaitingIsFetchedAgain(CapturedOutput log) throws IOException {
        Client tenant = stack.tenant("acme").in(stack.newCollection(Map.of("model", "mock")));
        try (Relay relay = new Relay(stack.virtualHost());
                Node worker = stack.start("worker", through(relay, "3s"))) {
            int before = log.getAll().length();
            relay.freezeBefore("walrus");
            Wire.publishDead(stack, Wire.upsert(tenant.collection(), "acme", "dead", "walrus"));
            await().until(() -> relay.isFrozen() && log.getAll().indexOf("The job dead-queue failed", before) >= 0);
            relay.thaw();

            awaitIndexed(tenant, 1);
        }
    }

    private boolean isReceiptBlocked() {
        return stack.sql("""
                select exists (select from pg_stat_activity
                    where datname = current_database() and wait_event_type = 'Lock' and query like '%insert into receipts%')
                """).query(Boolean.class).single();
    }

    private Process startChildWorker(Relay relay) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Jvm.EXECUTABLE,
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Lastro.class.getName(),
                "worker"));
        command.addAll(stack.arguments(through(relay, "5m")));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "killed-worker.log").toFile())
                .start();
    }

    /** With heartbeats so rare that neither side takes the relay's silence for a lost connection. */
    private static String[] through(Relay relay, String patience) {
        return new String[] {
            "spring.rabbitmq.host=127.0.0.1",
            "spring.rabbitmq.port=" + relay.port(),
            "spring.rabbitmq.requested-heartbeat=5m",
            "spring.rabbitmq.channel-rpc-timeout=" + patience
        };
    }
}
