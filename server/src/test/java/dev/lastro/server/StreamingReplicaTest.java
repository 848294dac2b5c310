package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.index.replica.Replicas;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.servers.Replica;
import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Searches on a real streaming replica that is paused, killed and promoted, in that order. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StreamingReplicaTest {

    private static final MockProvider PROVIDER = MockProvider.start();

    private static Stack stack;
    private static Replica replica;
    private static Replicas replicas;
    private static Client tenant;

    @BeforeAll
    static void start() {
        Servers servers = Servers.nativeProcesses();
        TestDatabase primary = servers.postgres().newDatabase();
        replica = servers.replicaOf(primary);
        stack = new Stack(primary, "lastro.replicas.urls=" + replica.database().jdbcUrl()).withModel("tiny", PROVIDER);
        replicas = stack.start("all").context().getBean(Replicas.class);
        tenant = stack.newTenant().in(stack.newCollection(Map.of("model", "tiny")));
        tenant.index("first", Map.of("text", "seal"));
    }

    @AfterAll
    static void close() {
        stack.close();
        PROVIDER.close();
        replica.crash();
    }

    @Test
    @Order(1)
    void aSearchRightAfterAReceiptHasTheWriteWhicheverServerAnswers() {
        awaitSearchOnReplica();
        long before = replicas.served();

        for (int version = 1; version <= 40; version++) {
            tenant.index("counter", Map.of("text", "walrus number " + version));
            assertThat(tenant.search(Map.of("query", "walrus", "k", 1)).each("/hits", "text"))
                    .containsExactly("walrus number " + version);
        }

        assertThat(replicas.served()).isGreaterThan(before);
    }

    @Test
    @Order(2)
    void aPausedReplicaServesNeitherADeletedDocumentNorARestrictedOne() {
        tenant.index("deleted", Map.of("text", "otter one"));
        tenant.index("restricted", Map.of("text", "otter two"));
        awaitSearchOnReplica();
        replica.pauseReplay();

        tenant.delete("deleted", "?wait=60s").expect(200);
        tenant.index("restricted", Map.of("text", "otter two", "groups", List.of("board")));
        long before = replicas.served();

        assertThat(tenant.find("otter")).isEmpty();
        assertThat(replicas.served()).isEqualTo(before);
        replica.resumeReplay();
        awaitSearchOnReplica();
        assertThat(tenant.find("otter")).isEmpty();
    }

    @Test
    @Order(3)
    void whileAReplicaIsDeadThePrimaryAnswersAndThenTheReplicaDoesAgain() {
        awaitSearchOnReplica();
        replica.crash();

        tenant.index("meanwhile", Map.of("text", "puffin"));
        assertThat(tenant.find("puffin")).containsExactly("meanwhile");

        replica.start();
        awaitSearchOnReplica();
        assertThat(tenant.find("puffin")).containsExactly("meanwhile");
    }

    @Test
    @Order(4)
    void aPromotedReplicaIsLeftAloneThoughItsOwnLogIsFurtherAlong() throws SQLException {
        tenant.index("secret", Map.of("text", "narwhal"));
        awaitSearchOnReplica();
        replica.promote();
        try (Connection promoted = replica.database().connect()) {
            promoted.createStatement().execute("create table ahead as select generate_series(1, 200000)");
        }

        tenant.delete("secret", "?wait=60s").expect(200);
        long before = replicas.served();

        assertThat(tenant.find("narwhal")).isEmpty();
        assertThat(replicas.served()).isEqualTo(before);
    }

    private static void awaitSearchOnReplica() {
        long before = replicas.served();
        await().until(() -> {
            tenant.find("anything");
            return replicas.served() > before;
        });
    }
}
