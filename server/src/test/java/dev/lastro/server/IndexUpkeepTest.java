package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When a collection's HNSW index is built, and built again. */
class IndexUpkeepTest {

    private static final int PASSAGES = 2_200;

    @Test
    void theIndexComesAfterAFirstLoadAndIsReplacedOnceManyPassagesAre() {
        try (MockProvider provider = MockProvider.start();
                Stack stack = new Stack().withModel("mock", provider)) {
            stack.start("all");
            String collection = stack.newCollection(Map.of("model", "mock"));
            Client tenant = stack.newTenant().in(collection);
            String table = "passages_" + stack.admin().in(collection).get("").number("/generation");
            stack.sql("alter table " + table + " set (autovacuum_enabled = off)")
                    .update();
            Callable<Long> index = () -> stack.sql(
                            "select coalesce((select indexrelid::bigint from pg_index where indexrelid = to_regclass(?) and indisvalid), 0)")
                    .param(table + "_hnsw")
                    .query(Long.class)
                    .single();

            tenant.index("small", Map.of("text", "otter"));
            assertThat(nearest(tenant, "otter")).isEqualTo("otter");
            assertThat(stack.sql("select to_regclass(?) is null")
                            .param(table + "_hnsw")
                            .query(Boolean.class)
                            .single())
                    .isTrue();

            tenant.index("large", Map.of("text", sections("walrus")));
            long first = await().until(index, oid -> oid != 0);

            tenant.index("large", Map.of("text", sections("puffin")));
            await().until(index, oid -> oid != 0 && oid != first);
            await().until(() -> stack.sql("select vacuum_count > 0 from pg_stat_user_tables where relname = ?")
                    .param(table)
                    .query(Boolean.class)
                    .single());
            assertThat(nearest(tenant, "puffin w77")).contains("puffin");
        }
    }

    private static String nearest(Client tenant, String query) {
        return tenant.search(Map.of("query", query, "mode", "vector", "k", 1)).text("/hits/0/text");
    }

    private static String sections(String word) {
        return IntStream.range(0, PASSAGES)
                .mapToObj(i -> "# Part\n\n" + word + " w" + i)
                .collect(Collectors.joining("\n\n"));
    }
}
