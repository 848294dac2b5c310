package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.ProviderFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A collection's settings change while it holds documents. */
class SettingChangesTest {

    private static final String ADDRESS = "maria@example.org";

    private final Stack stack = Shared.stack();
    private final Client tenant = stack.newTenant().in(stack.newCollection(Map.of("model", "mock", "redact", false)));
    private final Client admin = stack.admin().in(tenant.collection());

    @AfterEach
    void heal() {
        Shared.PROVIDER.heal();
    }

    @Test
    void twoChangesAtOnceBothApply() throws Exception {
        try (Connection blocker = stack.connect();
                PreparedStatement lock =
                        blocker.prepareStatement("select from collections where name = ? for update")) {
            blocker.setAutoCommit(false);
            lock.setString(1, tenant.collection());
            lock.execute();
            List<CompletableFuture<Reply>> changes = Stream.of(Map.of("redact", true), Map.of("language", "portuguese"))
                    .map(change -> CompletableFuture.supplyAsync(
                            () -> admin.send("PUT", "", change), Thread::startVirtualThread))
                    .toList();
            await("both to have read the old settings")
                    .until(() -> stack.sql(
                                            "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")
                                    .query(Long.class)
                                    .single()
                            >= 2);
            blocker.rollback();
            changes.forEach(change -> change.join().expect(200));
        }

        assertThat(admin.get("").text("/language")).isEqualTo("portuguese");
        assertThat(admin.get("").json().get("redact").toString()).contains("email");
    }

    @Test
    void aStricterRedactionHoldsOnTheWayOutWhileTheModelIsDown() {
        tenant.index(
                "a",
                Map.of(
                        "text",
                        "# Ask " + ADDRESS + "\n\nThe walrus is kept by " + ADDRESS,
                        "title",
                        "By " + ADDRESS,
                        "metadata",
                        Map.of("owner", ADDRESS)));
        assertThat(tenant.everything().body()).contains(ADDRESS);
        Shared.PROVIDER.failAll(ProviderFault.status(503));

        admin.send("PUT", "", Map.of("redact", true)).expect(200);

        assertThat(List.of(
                        tenant.search(Map.of("query", "walrus")),
                        tenant.post("answers", Map.of("question", "Who keeps the walrus?")),
                        tenant.get("passages?document_id=a"),
                        tenant.document("a")))
                .allSatisfy(
                        reply -> assertThat(reply.body()).contains("[EMAIL]").doesNotContain(ADDRESS));
    }

    @Test
    void afterALooserRedactionIngestSendsALargeFileAgain(@TempDir Path folder) throws IOException {
        admin.send("PUT", "", Map.of("redact", true)).expect(200);
        Files.writeString(folder.resolve("page.html"), "<html><p>Write to " + ADDRESS + "<!--" + "x".repeat(1 << 20));
        String[] ingest = {"ingest", folder.toString(), "--collection", tenant.collection()};
        stack.cli(tenant, ingest).expect(0);

        admin.send("PUT", "", Map.of("redact", false)).expect(200);

        assertThat(stack.cli(tenant, ingest).expect(0)).contains("1 indexed");
        assertThat(tenant.everything().body()).contains(ADDRESS);
    }
}
