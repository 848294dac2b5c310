package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.MockProvider;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Documents of many provider calls. */
class LargeDocumentsTest {

    private static final int SECTIONS = 3_000;

    private final MockProvider provider = Shared.PROVIDER;
    private final Client tenant = Shared.mockTenant();
    private final String word = Stack.unique("walrus").replace("-", "");
    private final String text = IntStream.range(0, SECTIONS)
            .mapToObj(i -> "# Part\n\n" + word + " number " + i + ".")
            .collect(Collectors.joining("\n\n"));

    @AfterEach
    void heal() {
        provider.heal();
    }

    @Test
    void failedCallsAreRetriedAloneAndNoPassageIsPaidForTwice() {
        provider.failAtRandom(0.2, 1);

        tenant.put("a", Map.of("text", text)).expect(202);
        tenant.awaitState("a", "indexed");

        List<Call> calls = provider.calls().stream()
                .filter(call -> call.inputs().getFirst().contains(word))
                .toList();
        assertThat(calls).anyMatch(call -> call.status() == 500);
        assertThat(calls.stream()
                        .filter(call -> call.status() == 200)
                        .flatMap(call -> call.inputs().stream())
                        .filter(input -> input.contains(word))
                        .count())
                .isEqualTo(SECTIONS);
        provider.heal();
        assertThat(tenant.index("a", Map.of("text", text + "\n\n# End\n\nOne more."))
                        .number("/embedded"))
                .isOne();
        await().until(() -> Shared.STACK
                        .sql("select count(*) from staged_vectors where collection = ?")
                        .param(tenant.collection())
                        .query(Long.class)
                        .single()
                == 0);
    }

    @Test
    void itsCallsRunSideBySide() {
        provider.delay(Duration.ofMillis(200));

        tenant.index("a", Map.of("text", text));

        assertThat(provider.calls()).anyMatch(call -> call.inputs().getFirst().contains(word) && call.inFlight() > 1);
    }

    @Test
    void aDeleteDoesNotWaitForTheDocumentsOwnLongCommit() throws SQLException {
        tenant.index("a", Map.of("text", "penguin"));
        String table = "passages_"
                + Shared.STACK.admin().in(tenant.collection()).get("").number("/generation");
        try (Connection blocker = Shared.STACK.connect();
                Statement statement = blocker.createStatement()) {
            statement.execute("select pg_advisory_lock(7)");
            statement.execute(
                    "create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock_shared(7); return new; end'");
            statement.execute(
                    "create trigger hold before insert on " + table + " for each row execute function hold()");
            String large = tenant.put("a", Map.of("text", text)).expect(202).text("/write_id");
            await().until(() -> Shared.STACK
                    .sql(
                            "select exists (select from pg_locks where locktype = 'advisory' and objid = 7 and not granted)")
                    .query(Boolean.class)
                    .single());

            assertThat(tenant.delete("a", "?wait=20s").text("/outcome")).isEqualTo("deleted");

            statement.execute("select pg_advisory_unlock(7)");
            assertThat(tenant.post("receipts?wait=60s", Map.of("write_ids", List.of(large)))
                            .each("/results", "outcome"))
                    .containsExactly("stale");
        }
        assertThat(Shared.STACK
                        .sql("select count(*) from " + table)
                        .query(Long.class)
                        .single())
                .isZero();
    }
}
