package dev.lastro.acceptance;

import dev.lastro.client.LastroClient;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.MockProviderMain;
import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.VirtualHost;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The built jar on real servers, started once. The mock provider is its chat model, and the embedder {@code mock}. */
final class Jar {

    static final MockProvider PROVIDER = MockProvider.start();
    static final VirtualHost BROKER = Servers.shared().broker().newVirtualHost();
    static final String ADMIN_KEY = "test-admin-key";
    static final String URL = start().url();
    static final LastroClient ADMIN = LastroClient.builder(URL, ADMIN_KEY).build();

    private Jar() {}

    static String keyOf(String tenant) {
        return ADMIN.admin()
                .createKey(KeyRequest.of(tenant, Role.READ, Role.WRITE))
                .key();
    }

    /** A new collection of three documents in the tenant acme, and one in globex. */
    static String handbook() {
        String name = "handbook-" + UUID.randomUUID();
        ADMIN.admin()
                .collection(name)
                .put(CollectionRequest.builder().model("mock").build());
        WriteOptions wait = WriteOptions.waiting(Duration.ofMinutes(1));
        Map<String, Object> odd =
                new HashMap<>(Map.of("year", 2030, "tags", List.of("a", "b"), "fee", 1.5, "first name", "Ana"));
        odd.put("owner", null);
        ADMIN.inTenant("acme")
                .collection(name)
                .writeAll(
                        List.of(
                                WriteRequest.upsert("returns")
                                        .title("Returns")
                                        .text("Returns are free for 30 days.")
                                        .metadata(odd)
                                        .build(),
                                WriteRequest.upsert("old")
                                        .text("Returns cost 5 euros.")
                                        .metadata(Map.of("year", 2020, "owner", "ops"))
                                        .build(),
                                WriteRequest.upsert("staff")
                                        .text("Returns by staff need no receipt.")
                                        .groups(List.of("staff"))
                                        .build()),
                        wait);
        ADMIN.inTenant("globex")
                .collection(name)
                .write(
                        WriteRequest.upsert("theirs")
                                .text("Returns are never taken.")
                                .build(),
                        wait);
        return name;
    }

    private static Program start() {
        PROVIDER.chatBy(MockProviderMain::quote);
        Map<String, String> settings = new HashMap<>(BROKER.springProperties());
        settings.putAll(Servers.shared().postgres().newDatabase().springProperties());
        Map.of("mock", "openai-embedding", "chat", "openai-chat").forEach((model, type) -> {
            settings.put("lastro.models." + model + ".type", type);
            settings.put("lastro.models." + model + ".url", PROVIDER.url());
            settings.put("lastro.models." + model + ".model", model);
        });
        settings.putAll(Map.of(
                "lastro.admin-key",
                ADMIN_KEY,
                "management.server.port",
                "0",
                "lastro.answers.model",
                "chat",
                "lastro.answers.verifier",
                "none",
                "lastro.answers.timeout",
                "60s",
                "lastro.search.timeout",
                "30s",
                "lastro.search.embedding-timeout",
                "20s",
                "lastro.search.embedding-cache",
                "0B",
                "lastro.producer.timeout",
                "20s",
                "lastro.worker.slow-start-step",
                "100ms"));
        settings.put("lastro.answers.rerank-borderline", "false");
        Program lastro = new Program(
                        "lastro",
                        "/ready",
                        List.of(
                                "-jar",
                                Program.ROOT.resolve("server/target/lastro.jar").toString(),
                                "all"),
                        settings)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(lastro::kill));
        return lastro.awaitReady();
    }
}
