package dev.lastro.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.desk.SupportDesk;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.testing.provider.MockProviderMain;
import dev.lastro.testing.provider.ProviderFault;
import dev.lastro.testing.servers.Servers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The sample application, which is also the proof of the outbox. */
class SupportDeskTest {

    private static final int TRANSACTIONS = 5_000;
    private static final int ARTICLES = 1_000;
    private static final int WRITERS = 4;
    private static final int KILLS = 5;

    private final String tenant = "desk-" + UUID.randomUUID();

    @AfterEach
    void heal() {
        Jar.PROVIDER.heal();
        Jar.PROVIDER.chatBy(MockProviderMain::quote);
    }

    @BeforeAll
    static void useTheMockModel() {
        Jar.ADMIN
                .admin()
                .collection("default")
                .put(CollectionRequest.builder().model("mock").build());
    }

    @Test
    void articlesGetTheirBadgesAndAreSearchedAndAnswered() throws Exception {
        Jar.PROVIDER.failInputsContaining("poison", ProviderFault.error(400, "invalid_request_error", "Not this one"));
        try (Program desk =
                desk(Map.of("spring.datasource.url", "jdbc:h2:mem:desk")).awaitReady()) {
            save(desk, "warranty", "The warranty of a bicycle lasts 12 months.");
            save(desk, "bad", "poison");

            await().atMost(Program.PATIENCE)
                    .untilAsserted(() -> assertThat(column(desk, "badge"))
                            .isEqualTo(Map.of("warranty", "indexed", "bad", "failed")));
            assertThat(desk.send("GET", "/search?q=bicycle+warranty", "").body())
                    .contains("lasts 12 months");
            assertThat(desk.send("GET", "/answer?q=How+long+is+the+warranty+of+a+bicycle", "")
                            .body())
                    .containsSubsequence("event: claim", "12 months", "event: done", "12 months [1].");
            assertThat(desk.send("GET", "/", "").body()).contains("desk.js");
        }
    }

    @Test
    void theIndexEndsEqualToTheTableThoughBothInstancesAreKilledAtRandom() throws Exception {
        Map<String, String> database = Servers.shared().postgres().newDatabase().springProperties();
        AtomicInteger committed = new AtomicInteger();
        try (Program one = desk(database).awaitReady();
                Program other = desk(database).awaitReady()) {
            List<Program> desks = List.of(one, other);
            Random random = new Random(1);
            for (int round = 0; round < KILLS; round++) {
                int end = (round + 1) * TRANSACTIONS / KILLS;
                int moment = random.nextInt(committed.get(), end);
                Program victim = desks.get(round % desks.size());
                try (ExecutorService writers = Executors.newVirtualThreadPerTaskExecutor()) {
                    random.longs(WRITERS)
                            .forEach(seed -> writers.execute(() -> write(desks, new Random(seed), committed, end)));
                    await().atMost(Program.PATIENCE)
                            .pollInterval(Duration.ofMillis(5))
                            .until(() -> committed.get() >= moment);
                    victim.kill();
                }
                victim.start().awaitReady();
            }

            Map<String, String> table = column(one, "text");
            assertThat(committed.get()).isGreaterThanOrEqualTo(TRANSACTIONS);
            assertThat(table).hasSizeBetween(ARTICLES / 2, ARTICLES - 1);
            await().atMost(Program.PATIENCE).pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                assertThat(index()).isEqualTo(table);
                assertThat(column(one, "badge").values()).containsOnly("indexed");
            });
        }
    }

    private static void write(List<Program> desks, Random random, AtomicInteger committed, int end) {
        long deadline = System.nanoTime() + Program.PATIENCE.toNanos();
        while (committed.get() < end && System.nanoTime() < deadline) {
            Program desk = desks.get(random.nextInt(desks.size()));
            String id = "a" + random.nextInt(ARTICLES);
            try {
                int status = random.nextInt(5) == 0
                        ? desk.send("DELETE", "/articles/" + id, "").statusCode()
                        : save(
                                desk,
                                id,
                                "Revision x"
                                        + Long.toString(random.nextLong(), 36).replaceAll("\\W|\\d", ""));
                committed.addAndGet(status == 200 ? 1 : 0);
            } catch (IOException | InterruptedException killed) {
                // Its transaction may have been committed, and then the table says so.
            }
        }
    }

    private static int save(Program desk, String id, String text) throws IOException, InterruptedException {
        return desk.send(
                        "PUT",
                        "/articles/" + id,
                        JsonMapper.shared().writeValueAsString(Map.of("title", id, "text", text)))
                .statusCode();
    }

    private static Map<String, String> column(Program desk, String name) throws IOException, InterruptedException {
        return byId(
                JsonMapper.shared()
                        .readTree(desk.send("GET", "/articles", "").body())
                        .valueStream(),
                name);
    }

    private Map<String, String> index() {
        List<String> lines = new ArrayList<>();
        Jar.ADMIN.inTenant(tenant).collection("default").export(lines::add);
        return byId(lines.stream().map(JsonMapper.shared()::readTree), "text");
    }

    private static Map<String, String> byId(Stream<JsonNode> rows, String field) {
        return rows.collect(Collectors.toMap(
                row -> row.get("id").asString(), row -> row.get(field).asString()));
    }

    private Program desk(Map<String, String> database) {
        Map<String, String> settings = new HashMap<>(Jar.BROKER.springProperties());
        settings.putAll(database);
        settings.putAll(Map.of(
                "lastro.url",
                Jar.URL,
                "lastro.key",
                Jar.keyOf(tenant),
                "lastro.producer.tenant",
                tenant,
                "lastro.outcomes.name",
                tenant));
        return new Program(
                        "desk",
                        "/",
                        List.of("-cp", System.getProperty("java.class.path"), SupportDesk.class.getName()),
                        settings)
                .start();
    }
}
