package dev.lastro.producer;

import static dev.lastro.producer.TestLanes.PATIENCE;
import static dev.lastro.producer.TestLanes.document;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Write;
import dev.lastro.testing.servers.Servers;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

@ParameterizedClass
@ValueSource(strings = {"postgresql", "mysql", "h2"})
class OutboxTest {

    @EnableAutoConfiguration
    static class Service {}

    private static MySql mysql;

    @Parameter
    String vendor;

    private final TestLanes lanes = new TestLanes();
    private final Map<String, String> settings = new HashMap<>(lanes.host().springProperties());
    private final List<ConfigurableApplicationContext> instances = new ArrayList<>();
    private LastroOutbox outbox;
    private TransactionTemplate transactions;

    @BeforeAll
    static void startMySql(@TempDir Path folder) throws Exception {
        mysql = new MySql(folder);
    }

    @AfterAll
    static void stopMySql() {
        mysql.close();
    }

    @BeforeEach
    void createTheDatabase() {
        settings.putAll(
                switch (vendor) {
                    case "postgresql" ->
                        Servers.shared().postgres().newDatabase().springProperties();
                    case "mysql" -> mysql.newDatabase();
                    default ->
                        Map.of(
                                "spring.datasource.url",
                                "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000");
                });
        settings.putAll(Map.of(
                "lastro.outbox.enabled",
                "true",
                "lastro.producer.tenant",
                "acme",
                "lastro.producer.timeout",
                "30s",
                "spring.flyway.locations",
                "classpath:db/lastro/{vendor}"));
    }

    @AfterEach
    void stop() {
        instances.forEach(ConfigurableApplicationContext::close);
    }

    @Test
    void whatIsCommittedIsSentWithRisingVersionsAndNothingElseIs() {
        lanes.declare();
        start();
        settings.put("lastro.outbox.min-version", Long.toString(LastroOutbox.FIRST_VERSION + 100));

        Confirmation first = transactions.execute(transaction -> outbox.upsert(document("ação 🙂")));
        transactions.executeWithoutResult(transaction -> {
            outbox.upsert(document("rolled back"));
            transaction.setRollbackOnly();
        });
        assertThatThrownBy(() -> transactions.executeWithoutResult(transaction -> {
                    outbox.upsert(document("before an invalid one"));
                    outbox.upsert(
                            Document.builder("a").text("x").groups(List.of()).build());
                }))
                .isInstanceOf(InvalidDocumentException.class);
        assertThatThrownBy(() -> transactions.execute(
                        transaction -> outbox.delete(Deletion.of("a").version(3))))
                .hasMessageContaining("gives the versions");
        assertThatThrownBy(() -> outbox.upsert(document("no transaction"))).hasMessageContaining("@Transactional");
        transactions.execute(transaction -> outbox.delete(Deletion.of("ação 🙂")));
        awaitEmpty();
        start();
        transactions.execute(transaction -> outbox.upsert(document("ação 🙂")));
        awaitEmpty();

        List<Write> writes = lanes.take(Lane.LIVE);
        assertThat(writes)
                .extracting(
                        write -> write.key().id(),
                        write -> write.version().number() - LastroOutbox.FIRST_VERSION,
                        write -> write.content() == null)
                .containsExactly(
                        tuple("ação 🙂", 0L, false), tuple("ação 🙂", 1L, true), tuple("ação 🙂", 100L, false));
        assertThat(writes.getFirst().writeId()).isEqualTo(first.writeId());
    }

    @Test
    void transactionsOnOneDocumentAreVersionedInTheOrderOfTheirCommitsAndTwoRelaysSendEachOnce() throws Exception {
        lanes.declare();
        start();
        JdbcClient jdbc = start().getBean(JdbcClient.class);
        jdbc.sql("create table counter (commits integer)").update();
        jdbc.sql("insert into counter values (0)").update();
        Callable<Long> versionLessCommits = () -> transactions.execute(transaction -> {
            long version = outbox.upsert(document("hot")).version();
            jdbc.sql("update counter set commits = commits + 1").update();
            return version
                    - jdbc.sql("select commits from counter").query(Long.class).single();
        });

        try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
            for (Future<Long> difference : threads.invokeAll(Collections.nCopies(120, versionLessCommits))) {
                assertThat(difference.get()).isEqualTo(LastroOutbox.FIRST_VERSION - 1);
            }
        }
        awaitEmpty();

        assertThat(lanes.take(Lane.LIVE))
                .extracting(Write::version)
                .hasSize(120)
                .doesNotHaveDuplicates();
    }

    @Test
    void aMissingBrokerAndAFullLaneOnlyDelayAndTheBacklogShows() {
        ConfigurableApplicationContext service = start();
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        service.getBean("lastroOutboxMetrics", MeterBinder.class).bindTo(meters);
        List<Document> documents = TestLanes.documents(30);

        transactions.executeWithoutResult(transaction -> documents.forEach(outbox::upsert));

        assertThat(meters.get("lastro.outbox.backlog").gauge().value()).isEqualTo(30);
        await().until(() -> meters.get("lastro.outbox.age").gauge().value() > 0);
        assertThat(outbox.backlog().age()).isLessThan(PATIENCE);
        assertThat(service.getBean("lastroOutboxHealthIndicator", HealthIndicator.class)
                        .health()
                        .getDetails())
                .containsEntry("backlog", 30L);

        lanes.declare(2);
        await().atMost(PATIENCE).until(() -> lanes.depth(Lane.BULK) == 20 && lanes.depth(Lane.LIVE) >= 2);
        List<Document> more = List.of(document("x"), document("y"));
        transactions.executeWithoutResult(transaction -> more.forEach(outbox::upsert));
        Set<String> live = new HashSet<>();
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500)).until(() -> {
            live.addAll(lanes.takeIds(Lane.LIVE));
            return live.size() == Lane.MAX_LIVE_BATCH + more.size();
        });
        awaitEmpty();
    }

    @Test
    void aServiceWithoutTheTablesIsToldWhereTheyAre() {
        settings.put("spring.flyway.enabled", "false");

        assertThatThrownBy(this::start).hasStackTraceContaining("classpath:db/lastro/" + vendor);
    }

    private void awaitEmpty() {
        await().atMost(PATIENCE).until(() -> outbox.backlog().writes() == 0);
    }

    /** As arguments, which win over a local stack's addresses in the environment. */
    private ConfigurableApplicationContext start() {
        ConfigurableApplicationContext instance = new SpringApplicationBuilder(Service.class)
                .run(settings.entrySet().stream().map(setting -> "--" + setting).toArray(String[]::new));
        instances.add(instance);
        outbox = instance.getBean(LastroOutbox.class);
        transactions = instance.getBean(TransactionTemplate.class);
        return instance;
    }
}
