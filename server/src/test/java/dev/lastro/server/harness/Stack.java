package dev.lastro.server.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.cli.Cli;
import dev.lastro.server.Application;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.TestDatabase;
import dev.lastro.testing.servers.VirtualHost;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** One installation: a database and a virtual host of its own on the real servers, and the processes started on them. */
public final class Stack implements AutoCloseable {

    public static final String ADMIN_KEY = "test-admin-key";

    private static final AtomicInteger NAMES = new AtomicInteger();

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(90));
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(50));
    }

    /** A process inside the test's own JVM. */
    public record Embedded(ConfigurableApplicationContext context) implements Node {
        @Override
        public String url() {
            return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
        }

        @Override
        public String metricsUrl() {
            return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.management.port");
        }

        @Override
        public void close() {
            context.close();
        }
    }

    private final TestDatabase database;
    private final VirtualHost virtualHost = Servers.shared().broker().newVirtualHost();
    private final Map<String, String> settings = new HashMap<>();
    private final Deque<Node> nodes = new ArrayDeque<>();
    private Embedded api;

    /** Nothing is started yet. Each setting is {@code name=value}, and holds for every process. */
    public Stack(String... extraSettings) {
        this(Servers.shared().postgres().newDatabase(), extraSettings);
    }

    public Stack(TestDatabase database, String... extraSettings) {
        this.database = database;
        settings.putAll(database.springProperties());
        settings.putAll(virtualHost.springProperties());
        settings.putAll(parse(
                "lastro.admin-key=" + ADMIN_KEY,
                "lastro.broker.management-url=" + Servers.shared().broker().managementUrl(),
                "server.port=0",
                "server.address=127.0.0.1",
                "management.server.port=0",
                "management.server.address=127.0.0.1",
                "lastro.worker.slow-start-step=100ms",
                "lastro.worker.retry.base=20ms",
                "lastro.producer.timeout=20s",
                "lastro.search.timeout=30s",
                "lastro.search.embedding-timeout=20s",
                "lastro.search.rerank-timeout=20s",
                // Tests repeat a query to see what a failing model does to it.
                "lastro.search.embedding-cache=0B",
                // The defaults are large models, which only the tests about them load.
                "lastro.answers.verifier=none",
                "lastro.answers.rerank-borderline=false",
                "lastro.files.ocr.program=" + System.getenv().getOrDefault("LASTRO_TEST_TESSERACT", "tesseract"),
                "lastro.api.concurrency=10"));
        settings.putAll(parse(extraSettings));
    }

    /** Makes a mock provider the embedding model of this name, for the processes started afterwards. */
    public Stack withModel(String name, MockProvider provider) {
        String prefix = "lastro.models." + name + ".";
        settings.putAll(
                parse(prefix + "type=openai-embedding", prefix + "url=" + provider.url(), prefix + "model=" + name));
        return this;
    }

    /** Starts a process in this JVM and does not wait for it to be ready. The first API is the one that clients call. */
    public Embedded launch(String role, String... extraSettings) {
        Embedded node =
                new Embedded(Application.start(role, arguments(extraSettings).toArray(String[]::new)));
        nodes.push(node);
        if (api == null && !role.equals("worker")) {
            api = node;
        }
        return node;
    }

    /** Starts {@code api}, {@code worker} or {@code all} in this JVM, and waits until it is ready. */
    public Embedded start(String role, String... extraSettings) {
        Embedded node = launch(role, extraSettings);
        node.awaitReady();
        return node;
    }

    /** The command-line arguments that configure a process for this stack. */
    public List<String> arguments(String... extraSettings) {
        Map<String, String> all = new TreeMap<>(settings);
        all.putAll(parse(extraSettings));
        return all.entrySet().stream()
                .map(entry -> "--" + entry.getKey() + "=" + entry.getValue())
                .toList();
    }

    public Embedded api() {
        return api;
    }

    public Client admin() {
        return client(ADMIN_KEY);
    }

    public Client client(String key) {
        return new Client(api.url(), key, "default", Map.of());
    }

    /** A client with a new key for this request body. */
    public Client key(Map<String, ?> request) {
        return client(admin().post("/v1/keys", request).expect(201).text("/key"));
    }

    /** A client that reads and writes in this tenant. */
    public Client tenant(String tenant) {
        return key(Map.of("tenant", tenant, "roles", List.of("read", "write")));
    }

    public Client newTenant() {
        return tenant(unique("tenant"));
    }

    /** Creates a collection with these settings, and returns its name. */
    public String newCollection(Map<String, ?> collectionSettings) {
        String name = unique("collection");
        admin().in(name).send("PUT", "", collectionSettings).expect(200);
        return name;
    }

    public static String unique(String prefix) {
        return prefix + "-" + NAMES.incrementAndGet();
    }

    public JdbcClient.StatementSpec sql(String statement) {
        return JdbcClient.create(
                        new DriverManagerDataSource(database.jdbcUrl(), database.username(), database.password()))
                .sql(statement);
    }

    /** Has the processes started afterwards log in to PostgreSQL as this role. */
    public void loginAs(String role, String password) {
        settings.putAll(parse("spring.datasource.username=" + role, "spring.datasource.password=" + password));
    }

    public Connection connect() throws SQLException {
        return database.connect();
    }

    public VirtualHost virtualHost() {
        return virtualHost;
    }

    /** Runs a CLI command against this stack's API. */
    public Command cli(Client as, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Map<String, String> environment =
                Map.of("LASTRO_URL", as.url(), "LASTRO_KEY", as.key(), "LASTRO_ADMIN_KEY", ADMIN_KEY);
        int exit = Cli.run(
                environment,
                InputStream.nullInputStream(),
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                args);
        return new Command(exit, out.toString(), err.toString());
    }

    public record Command(int exit, String out, String err) {
        public String expect(int expected) {
            assertThat(exit).as(out + err).isEqualTo(expected);
            return out;
        }
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
    }

    private static Map<String, String> parse(String... pairs) {
        return Arrays.stream(pairs)
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
