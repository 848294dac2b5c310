package dev.lastro.server.outage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.protocol.Topology;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.ChatReply;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import dev.lastro.testing.servers.Servers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test breaks one thing in a sound installation, and mends it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DoctorTest {

    private final MockProvider provider = MockProvider.start();
    private final MockProvider others = MockProvider.start();
    private final Stack stack = new Stack(
                    "lastro.models.writer.type=openai-chat",
                    "lastro.models.writer.model=writer",
                    "lastro.models.writer.url=" + others.url(),
                    "lastro.models.judge.type=rerank",
                    "lastro.models.judge.model=judge",
                    "lastro.models.judge.url=" + others.url())
            .withModel("mock", provider);

    @BeforeAll
    void start() {
        others.chatBy(call -> ChatReply.saying("Yes."));
        stack.start("all");
        stack.admin().send("PUT", "", Map.of("model", "mock")).expect(200);
        stack.newTenant().index("a", Map.of("text", "walrus"));
        awaitFaults(0);
    }

    @AfterEach
    void heal() {
        provider.heal();
        others.heal();
    }

    @AfterAll
    void stop() {
        stack.close();
        provider.close();
        others.close();
    }

    @Test
    void aSoundInstallationPassesEveryCheckAndAnObserverMayAsk() {
        Client observer = stack.key(Map.of("tenant", "*", "roles", List.of("observe")));
        awaitFaults(0);

        assertThat(observer.get("/v1/doctor").expect(200).each("/findings", "check"))
                .contains("postgres", "extensions", "migrations", "rabbitmq", "queues", "policies", "bindings")
                .contains("versions", "consumers", "model mock", "model writer", "model judge", "collections");
        assertThat(stack.cli(observer, "doctor").expect(0))
                .containsPattern("Failed: 0. Warnings: [0-2]. Not checked: 0.");
        stack.newTenant().get("/v1/doctor").expect(403);
    }

    @Test
    void anObserverCannotKeepTheModelsBusy() {
        Client observer = stack.key(Map.of("tenant", "*", "roles", List.of("observe")));

        Reply refusal = await().until(() -> observer.get("/v1/doctor"), reply -> reply.status() != 200);

        assertThat(refusal.expect(429).text("/code")).isEqualTo("rate_limited");
        assertThat(refusal.header("Retry-After")).isEqualTo("60");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            policies          | live | {"overflow": "drop-head"}          | overflow "drop-head" from the policy "p"
            policies          | bulk | {"overflow": "reject-publish-dlx"} | overflow "reject-publish-dlx"
            policies          | dead | {"delivery-limit": 5}              | delivery-limit 5
            operator-policies | dead | {"message-ttl": 60000}             | message-ttl 60000 from the operator policy "p"
            operator-policies | bulk | {"expires": 86400000}              | expires 86400000
            policies          | live | {"overflow": "reject-publish", "max-length": 9, "message-ttl": 9, "delivery-limit": 1} |
            policies          | dead | {"delivery-limit": -1}             |
            """)
    void aPolicyFailsIfItWouldDropMessages(String kind, String queue, String definition, String fault) {
        withPolicy(kind, "lastro." + queue, "queues", definition, () -> {
            if (fault == null) {
                awaitFaults(0);
            } else {
                awaitFaults(1, "failed policies: Queue lastro." + queue + " has " + fault);
            }
        });
    }

    @Test
    void aMissingBindingFailsAndAnyOtherRouteIsAWarning() {
        Wire.on(stack, channel -> channel.queueUnbind("lastro.bulk", Topology.EXCHANGE, "bulk"));
        Wire.on(stack, channel -> channel.queueBind("lastro.live", Topology.EXCHANGE, "bulk"));
        try {
            withPolicy(
                    "policies",
                    Topology.EXCHANGE,
                    "exchanges",
                    "{\"alternate-exchange\": \"spare\"}",
                    () -> awaitFaults(
                            1,
                            "failed bindings: Queue lastro.bulk is not bound",
                            "warning bindings: lastro.documents also routes bulk to lastro.live",
                            "warning bindings: lastro.documents has the alternate exchange spare"));
        } finally {
            Wire.on(stack, channel -> channel.queueUnbind("lastro.live", Topology.EXCHANGE, "bulk"));
            Wire.on(stack, channel -> channel.queueBind("lastro.bulk", Topology.EXCHANGE, "bulk"));
        }
    }

    @Test
    void consumersThatAreNotWorkersAreNoticed() {
        Wire.on(stack, channel -> {
            channel.basicConsume("lastro.dead", (tag, message) -> {}, tag -> {});
            channel.basicConsume("lastro.live", (tag, message) -> {}, tag -> {});
            awaitFaults(
                    1,
                    "warning consumers: The live lane has 5 consumers, but its workers account for 4",
                    "failed consumers: lastro.dead has a consumer");
            return null;
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            flyway_schema_history set checksum = ~checksum where version = '1'   | V1__index.sql is not the one that was applied
            flyway_schema_history set success = not success where version = '1'  | V1__index.sql failed part of the way
            """)
    void aHistoryThatIsNotThisReleasesFails(String toggle, String fault) {
        withChange(
                "update " + toggle, "update " + toggle, () -> awaitFaults(1, "failed migrations: Migration " + fault));
    }

    @Test
    void aPendingMigrationFailsAndANewerOneIsAWarning() {
        withChange(
                "alter table flyway_schema_history rename to aside",
                "alter table aside rename to flyway_schema_history",
                () -> assertThat(Drills.doctor(stack, 1))
                        .anyMatch(finding -> finding.contains("V1__index.sql is not applied")));
        withChange(
                "insert into flyway_schema_history values (999, '999', 'later', 'SQL', 'V999__later.sql', 1, 'x', now(), 1, true)",
                "delete from flyway_schema_history where version = '999'",
                () -> awaitFaults(0, "warning migrations: Migration V999__later.sql was applied by a newer release"));
    }

    @Test
    void anOldPgvectorFails() {
        withChange(
                "update pg_extension set extversion = '0.7.4' where extname = 'vector'",
                "update pg_extension set extversion = default_version from pg_available_extensions where extname = name",
                () -> awaitFaults(1, "failed extensions: vector 0.7.4 is too old"));
    }

    @Test
    void aWorkerOfAnotherReleaseWithoutTheModelIsNamed() {
        withChange(
                """
                insert into workers (id, seen_at, report) values ('old', now() + interval '1 hour', '{"lanes": [],
                    "gates": [], "breakers": {}, "build": {"release": "0.0.1", "java": "21", "models": ["minilm"]}}')
                """,
                "delete from workers where id = 'old'",
                () -> awaitFaults(
                        1,
                        "warning versions: Worker old is Lastro 0.0.1 on Java 21",
                        "failed collections: The active generation of default needs the model mock, which is not set on"
                                + " worker old"));
    }

    @Test
    void aSwappedModelAndARefusedKeyEachHaveTheirRemedy() {
        provider.actAsAnotherModel();
        others.failAll(ProviderFault.status(401));

        assertThat(Drills.doctor(stack, 1))
                .anyMatch(finding -> finding.matches("failed model mock: .* default was made with another model.*"))
                .anyMatch(finding -> finding.matches("failed model writer: .* Correct lastro.models.writer.api-key."))
                .anyMatch(finding -> finding.matches("failed model judge: .* Correct lastro.models.judge.api-key."));
    }

    @Test
    void aModelThatHangsDoesNotHoldUpTheReport() {
        provider.hang();

        assertThat(Drills.doctor(stack, 1, "1s"))
                .anyMatch(finding -> finding.startsWith("failed model mock: There was no answer within 1 s."));
    }

    /** Waits until the findings that are not {@code ok} are exactly those that start so, in this order. */
    private void awaitFaults(int exit, String... starts) {
        await().untilAsserted(() -> assertThat(Drills.doctor(stack, exit))
                .filteredOn(finding -> !finding.startsWith("ok "))
                // Whichever releases of the servers are on offer, they may be ones that the doctor warns of.
                .filteredOn(finding -> !finding.matches("warning (rabbitmq|extensions): .*"))
                .zipSatisfy(
                        List.of(starts), (finding, start) -> assertThat(finding).startsWith(start)));
    }

    private void withChange(String change, String undo, Runnable assertions) {
        stack.sql(change).update();
        try {
            assertions.run();
        } finally {
            stack.sql(undo).update();
        }
    }

    private void withPolicy(String kind, String name, String appliesTo, String definition, Runnable assertions) {
        String path = "/api/" + kind + "/" + stack.virtualHost().name() + "/p";
        String policy = """
                {"pattern": "^%s$", "apply-to": "%s", "definition": %s}""".formatted(name, appliesTo, definition);
        Servers.shared().broker().manage("PUT", path, policy);
        try {
            assertions.run();
        } finally {
            Servers.shared().broker().manage("DELETE", path, "");
        }
    }
}
