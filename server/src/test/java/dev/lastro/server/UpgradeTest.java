package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.servers.Jvm;
import dev.lastro.testing.servers.VirtualHost;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** What users stored with a release opens whole, and what they wrote against its manual still runs. */
class UpgradeTest {

    private static final Path FORMAT_1 = Path.of("src", "test", "resources", "format-1");

    @Test
    void whatFormat1StoredOpensWhole() throws Exception {
        try (MockProvider embedder = MockProvider.start();
                Stack stack = new Stack(
                                "lastro.models.chat.type=openai-chat",
                                "lastro.models.chat.url=http://localhost:18434/v1",
                                "lastro.models.chat.model=chat",
                                "lastro.answers.model=chat")
                        .withModel("mock", embedder)) {
            restore(stack);
            stack.start("api");
            for (String lane : List.of("live", "bulk")) {
                Wire.publish(
                        stack,
                        lane,
                        Files.readAllLines(FORMAT_1.resolve(lane + ".ndjson")).toArray(String[]::new));
            }
            Properties keys = new Properties();
            keys.load(new StringReader(Files.readString(FORMAT_1.resolve("keys.properties"))));
            Client acme = stack.client(keys.getProperty("backend"));

            checkDocuments(acme);
            assertThat(acme.search(Map.of("query", "warranty")).text("/degraded/0"))
                    .isEqualTo("keywords");
            checkFailedWritesNowHide(acme);
            assertThat(acme.in("support")
                            .search(Map.of("query", "rota", "groups", List.of("staff")))
                            .text("/hits/0/text"))
                    .endsWith("Card [CARD].");
            assertThat(stack.client(keys.getProperty("hr")).find("salaries")).containsExactly("salaries");
            stack.client(keys.getProperty("revoked")).get("/v1/keys/self").expect(401);
            Reply answer = acme.post("answers", Map.of("question", "How long is the warranty of a bicycle?"));
            // The stored answer passed only that release's check, so the model is asked, and none is listening.
            assertThat(stack.sql("select count(*) from cached_answers")
                            .query(Long.class)
                            .single())
                    .isOne();
            assertThat(answer.text("/cache")).isEqualTo("miss");
            assertThat(answer.text("/reason")).isEqualTo("model_unavailable");
            assertThat(stack.admin().get("/v1/dead-letters").each("/items", "code"))
                    .containsExactlyInAnyOrder("unreadable", "version_conflict");
            assertThat(stack.admin().get("/v1/dead-letters/1/body").expect(200).text("/id"))
                    .isEqualTo("broken.pdf");

            stack.start("worker");
            checkPassagesAreAnalysedAgain(stack, acme);
            checkStoredTextIsRedactedAgain(stack);
            for (String lane : List.of("live", "bulk")) {
                stack.cli(acme, "lanes", "resume", lane).expect(0);
            }
            checkUnfinishedWritesEnd(acme);
            checkNewWritesFollowOldOnes(acme);
            assertThat(acme.document("hours.html").json().get("extracts_again").asBoolean())
                    .isTrue();
            stack.cli(acme, "rollback", "--collection", "support").expect(0);
            assertThat(stack.admin().in("support").get("").number("/generation"))
                    .isEqualTo(2);
            assertThat(acme.in("support").findAs("Fridays", "contractors")).containsExactly("rota");
        }
    }

    @Test
    void aProgramWrittenFromTheFirstReleasesManualCompilesAndRuns() throws Exception {
        String name = Stack.unique("tenant");
        Client tenant = Shared.stack().tenant(name);
        VirtualHost broker = Shared.STACK.virtualHost();
        String address = "amqp://%s:%s@%s:%d/%s"
                .formatted(broker.username(), broker.password(), broker.host(), broker.port(), broker.name());

        Process program = new ProcessBuilder(
                        Jvm.EXECUTABLE,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FORMAT_1.resolve("Publisher.java").toString(),
                        address,
                        name)
                .redirectErrorStream(true)
                .start();
        String output = new String(program.getInputStream().readAllBytes(), UTF_8);

        assertThat(program.waitFor()).as(output).isZero();
        assertThat(output.lines()).containsSubsequence("confirmed faq/returns 7", "accepted", "refused", "invalid");
        Map.of("faq/returns", "indexed", "page.html", "indexed", "numbered", "deleted", "clocked", "deleted")
                .forEach(tenant::awaitState);
        assertThat(tenant.findAs("helmets saddles walrus penguin", "staff"))
                .containsExactlyInAnyOrder("faq/returns", "page.html");
    }

    private static void restore(Stack stack) throws Exception {
        try (Connection connection = stack.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(FORMAT_1.resolve("database.sql")));
            // Or it would have expired since.
            statement.execute("update public.cached_answers set created_at = now()");
            // Format 1 did not find a card's number across a line break.
            for (String table : List.of("document_texts", "passages")) {
                statement.execute("update public." + table
                        + " set text = text || E' Card 4111 1111\\n1111 1111.' where text like 'The night rota%'");
            }
        }
    }

    private static void checkDocuments(Client acme) {
        Reply warranty = acme.search(Map.of("query", "guarantee for a bike", "mode", "vector", "k", 1));
        assertThat(warranty.text("/hits/0/title")).isEqualTo("Warranty");
        assertThat(warranty.text("/hits/0/url")).isEqualTo("https://wiki.example.org/warranty");
        assertThat(warranty.number("/hits/0/metadata/year")).isEqualTo(2024);
        assertThat(acme.search(Map.of("query", "troca aceita", "mode", "keyword"))
                        .text("/hits/0/text"))
                .contains("trinta dias após", "[EMAIL]");
        assertThat(acme.find("workshop")).containsExactly("hours.html");
        assertThat(acme.find("salaries telegrams faxes")).isEmpty();
        assertThat(acme.document("retired").text("/state")).isEqualTo("deleted");
        assertThat(acme.document("broken.pdf").text("/error/code")).isEqualTo("unreadable");
        assertThat(acme.document("shipping").text("/state")).isEqualTo("queued");
        assertThat(acme.in("support").findAs("Mondays", "staff")).containsExactly("rota");
    }

    /** Format 1 made dead letters of two deletes and a restriction, and went on serving the text. */
    private static void checkFailedWritesNowHide(Client acme) {
        assertThat(acme.find("walruses penguins bonuses")).isEmpty();
        assertThat(acme.findAs("walruses penguins bonuses", "hr")).containsExactly("tied-restriction");
        assertThat(acme.document("tied-restriction").text("/error/code")).isEqualTo("version_conflict");
    }

    /** The lanes are still paused, so nothing else has touched these passages. Format 1 kept no term for "the" or "of". */
    private static void checkPassagesAreAnalysedAgain(Stack stack, Client acme) {
        await().until(() ->
                stack.sql("select count(*) from reanalyses").query(Long.class).single() == 0);
        assertThat(acme.search(Map.of("query", "warranty")).json().path("degraded"))
                .isEmpty();
        assertThat(acme.find("\"the warranty of a bicycle\"")).containsExactly("warranty");
        assertThat(stack.sql("select sum(passages) from current_corpus_sizes")
                        .query(Long.class)
                        .single())
                .isEqualTo(stack.sql("select count(*) from passages")
                        .query(Long.class)
                        .single());
    }

    private static void checkStoredTextIsRedactedAgain(Stack stack) {
        await().untilAsserted(() -> assertThat(
                        stack.sql("""
                select text from document_texts where text like 'The night rota%'
                union all select text from passages where text like 'The night rota%'
                """).query(String.class).list())
                .containsExactlyElementsOf(Collections.nCopies(3, "The night rota changes on Mondays. Card [CARD].")));
    }

    private static void checkUnfinishedWritesEnd(Client acme) {
        List.of("shipping", "frete", "returns.md").forEach(id -> acme.awaitState(id, "indexed"));
        List.of("salaries-2019", "tied-delete", "versionless-delete").forEach(id -> acme.awaitState(id, "deleted"));
        acme.in("support").awaitState("rota", "indexed");
        assertThat(acme.find("helmets")).isEmpty();
        assertThat(acme.findAs("helmets", "hr")).containsExactly("returns.md");
    }

    private static void checkNewWritesFollowOldOnes(Client acme) {
        String text = "The warranty of a bicycle lasts 12 months from delivery.";
        Reply resent = acme.index("warranty", Map.of("text", text, "version", 4));
        assertThat(resent.text("/outcome")).isEqualTo("indexed");
        assertThat(resent.number("/embedded")).isZero();
        assertThat(acme.index("retired", Map.of("text", "Back", "version", 1)).text("/outcome"))
                .isEqualTo("stale");
        assertThat(acme.index("retired-by-clock", Map.of("text", "Back", "version", 0))
                        .text("/outcome"))
                .isEqualTo("indexed");
        assertThat(acme.delete("salaries", "?wait=60s").text("/outcome")).isEqualTo("deleted");
    }
}
