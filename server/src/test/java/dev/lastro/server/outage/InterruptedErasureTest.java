package dev.lastro.server.outage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class InterruptedErasureTest {

    @Test
    void anErasureThatIsCutOffKeepsItsTenantHiddenAndAnotherProcessFinishesIt() throws SQLException {
        try (MockProvider provider = MockProvider.start();
                Stack stack = new Stack().withModel("mock", provider);
                Connection blocker = stack.connect()) {
            Callable<Long> passages = () ->
                    stack.sql("select count(*) from passages").query(Long.class).single();
            Node first = stack.start("all");
            String collection = stack.newCollection(Map.of("model", "mock"));
            Client operator = stack.admin().in(collection).with("Lastro-Tenant", "leaving");
            List.of("a", "b", "c").forEach(id -> operator.index(id, Map.of("text", "walrus " + id)));
            blocker.setAutoCommit(false);
            blocker.createStatement().execute("select from passages where text = 'walrus c' for update");

            operator.send("DELETE", "/v1/tenants/leaving", null).expect(202);
            await("all but the locked passage to be gone").until(passages, left -> left == 1);
            stack.sql(
                            "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and application_name like 'lastro%'")
                    .query()
                    .listOfRows();
            first.close();

            Client later = operator.at(stack.start("api").url());
            assertThat(later.find("walrus")).isEmpty();
            later.put("d", Map.of("text", "otter")).expect(409);
            blocker.rollback();
            await().until(() ->
                    later.get("/v1/tenants").each("/items", "tenant").isEmpty());
            await().until(passages, left -> left == 0);
        }
    }
}
