package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.index.collection.CollectionSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.index.database.Maintenance;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.TestDatabase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;

/** The two things that a process does when it first reaches PostgreSQL, done by several at the same moment. */
class MigrationTest {

    private static final int PROCESSES = 4;

    private record Login(String getJdbcUrl, String getUsername, String getPassword) implements JdbcConnectionDetails {}

    @Test
    void eachOfSeveralThatMigrateAnEmptyDatabaseTogetherFindsTheWholeSchema() throws Exception {
        TestDatabase empty = Servers.shared().postgres().newDatabase();

        List<Long> timesApplied = together(() -> {
            try (Maintenance own = new Maintenance(new Login(empty.jdbcUrl(), empty.username(), empty.password()))) {
                own.migrate();
                return own.session(session -> session.sql(
                                "select count(*) from flyway_schema_history where version = '1' and success")
                        .query(Long.class)
                        .single());
            }
        });

        assertThat(timesApplied).hasSize(PROCESSES).containsOnly(1L);
    }

    @Test
    void severalThatCreateOneCollectionTogetherGetTheSameGeneration() throws Exception {
        CollectionStore store = Shared.stack().api().context().getBean(CollectionStore.class);
        String name = Stack.unique("collection");

        List<Integer> generations =
                together(() -> store.ensure(name, CollectionSettings.DEFAULT, GenerationSpec.of("mock"))
                        .active()
                        .id());

        assertThat(generations)
                .containsOnly(store.find(name).orElseThrow().active().id());
    }

    private static <T> List<T> together(Callable<T> step) throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(PROCESSES);
        Callable<T> atTheSignal = () -> {
            start.await();
            return step.call();
        };
        List<T> results = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(PROCESSES)) {
            for (Future<T> result : threads.invokeAll(Collections.nCopies(PROCESSES, atTheSignal))) {
                results.add(result.get());
            }
        }
        return results;
    }
}
