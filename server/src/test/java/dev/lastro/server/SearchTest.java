package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SearchTest {

    private static final List<String> MODES = List.of("hybrid", "vector", "keyword");

    private final Stack stack = Shared.stack();
    private final Client tenant = stack.newTenant();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The error ERR-40%02d means that the payment step number %1$d failed. | what does ERR-4012 mean?
            Na NF-e %d.2024 mudou a regra de validação do campo de impostos.     | o que mudou na NF-e 12.2024?
            """)
    void theDocumentWithTheCodeAskedForComesFirstAmongFortyAlike(String template, String question) {
        tenant.batch(
                "?wait=90s",
                IntStream.range(0, 40)
                        .mapToObj(i -> Map.of("id", "d" + i, "text", template.formatted(i)))
                        .toList());

        assertThat(tenant.search(Map.of("query", question)).text("/hits/0/document_id"))
                .isEqualTo("d12");
        assertThat(tenant.find(question).getFirst()).isEqualTo("d12");
    }

    @Test
    void aQueryThatALoadedModelEmbedsInTheBackgroundIsUsedAndChargedOnce() {
        Client local = tenant.in(stack.newCollection(Map.of("model", "minilm")));
        local.index("refunds", Map.of("text", "Money goes back to your card within five days."));
        local.index("hours", Map.of("text", "The workshop opens at nine."));
        await().until(() ->
                local.search(Map.of("query", "loaded")).json().get("degraded").isEmpty());

        Reply reply = local.search(Map.of("query", "reimbursement"));

        assertThat(reply.each("/hits", "document_id")).containsExactly("refunds", "hours");
        assertThat(reply.json().get("degraded")).isEmpty();
        assertThat(reply.number("/usage/embedding_tokens")).isEqualTo(4);
    }

    @Test
    void oneCollectionStemsEachDocumentInItsOwnLanguageAndIgnoresAccents() {
        tenant.index("pt", Map.of("text", "As informações sobre os pedidos não estão disponíveis para os clientes."));
        tenant.index(
                "es",
                Map.of(
                        "text",
                        "Las devoluciones de los productos se hacen en la tienda y el cliente recibe su dinero."));
        tenant.index("en", Map.of("text", "The couriers were running late with all of the deliveries."));

        for (String spelling : List.of(
                "informação", "informacao", Normalizer.normalize("informação", Normalizer.Form.NFD), "pedido")) {
            assertThat(tenant.find(spelling)).as(spelling).containsExactly("pt");
        }
        assertThat(tenant.find("devolución"))
                .isEqualTo(tenant.find("devolucion"))
                .containsExactly("es");
        assertThat(tenant.find("runs delivery")).containsExactly("en");
    }

    @Test
    void changingACollectionsLanguageReachesItsStoredDocumentsWithoutEmbedding() {
        Client german = tenant.in(stack.newCollection(Map.of("model", "mock", "language", "simple")));
        String text = "Die Fahrräder " + Stack.unique("stehen");
        german.index("a", Map.of("text", text));
        assertThat(german.find("Fahrrad")).isEmpty();

        stack.admin()
                .in(german.collection())
                .send("PUT", "", Map.of("language", "german"))
                .expect(200);

        await().untilAsserted(() -> assertThat(german.find("Fahrrad")).containsExactly("a"));
        assertThat(Shared.PROVIDER.inputs()).containsOnlyOnce(text);
    }

    @Test
    void punctuationAndUnknownWordsNeitherBreakNorHideAMatch() {
        tenant.index("housing", Map.of("text", "The housing rules apply to every resident."));
        tenant.index("parking", Map.of("text", "Parking is free on Sundays."));

        for (String mode : MODES) {
            for (String query : List.of("who's (housing) & why:!", "housing rules banana")) {
                assertThat(tenant.search(Map.of("query", query, "mode", mode)).text("/hits/0/document_id"))
                        .isEqualTo("housing");
            }
            for (String query : List.of("???", "-".repeat(100), "'\\", "word ".repeat(1_600))) {
                assertThat(tenant.search(Map.of("query", query, "mode", mode)).each("/hits", "text"))
                        .hasSize(mode.equals("keyword") ? 0 : 2);
            }
        }
    }

    @Test
    void keywordScoresDoNotDependOnAnotherTenantsPassages() {
        Client quiet = Shared.mockTenant();
        Client crowded = stack.newTenant().in(quiet.collection());
        Client twin = stack.newTenant().in(quiet.collection());
        List<Map<String, String>> documents =
                List.of(Map.of("id", "a", "text", "walrus"), Map.of("id", "b", "text", "penguin"));
        Map<String, String> query = Map.of("query", "walrus", "mode", "keyword");
        quiet.batch("?wait=60s", documents);
        String alone = quiet.search(query).text("/hits/0/score");

        crowded.batch(
                "?wait=60s",
                IntStream.range(0, 30)
                        .mapToObj(i -> Map.of("id", "w" + i, "text", "walrus " + i))
                        .toList());
        twin.batch("?wait=60s", documents);

        assertThat(twin.search(query).text("/hits/0/score"))
                .isEqualTo(alone)
                .isNotEqualTo(crowded.search(query).text("/hits/0/score"));
    }

    @Test
    void aRerankerOrdersThirtyCandidatesAndIsDoneWithoutWhenItFails() {
        Client writer = Shared.mockTenant();
        writer.batch(
                "?wait=60s",
                IntStream.range(0, 40)
                        .mapToObj(i -> Map.of("id", "d" + i, "text", "walrus" + " pad".repeat(i)))
                        .toList());
        List<String> fused = writer.search(Map.of("query", "walrus", "k", 40)).each("/hits", "document_id");
        try (MockProvider reranker = MockProvider.start();
                Node api = stack.start(
                        "api",
                        "lastro.search.reranker=judge",
                        "lastro.models.judge.type=rerank",
                        "lastro.models.judge.url=" + reranker.url(),
                        "lastro.models.judge.model=judge")) {
            Client reader = writer.at(api.url());
            reranker.rerankBy(String::length);

            Reply reranked = reader.search(Map.of("query", "walrus", "k", 2));
            assertThat(reranked.each("/hits", "document_id")).containsExactly(fused.get(29), fused.get(28));
            assertThat(reranked.json().get("degraded")).isEmpty();

            reranker.failAll(ProviderFault.status(500));
            Reply degraded = reader.search(Map.of("query", "walrus", "k", 2));
            assertThat(degraded.each("/hits", "document_id")).isEqualTo(fused.subList(0, 2));
            assertThat(degraded.text("/degraded/0")).isEqualTo("rerank");
        }
    }

    @Test
    void evalLoadsABeirFolderAndScoresEachMode(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("corpus.jsonl"), """
                {"_id": "1", "title": "", "text": "Money goes back to your card within five days."}
                {"_id": "2", "title": "", "text": "The workshop opens at nine."}
                """);
        Files.writeString(
                folder.resolve("queries.jsonl"),
                "{\"_id\": 7, \"text\": \"reimbursement\"}\n{\"_id\": 8, \"text\": \"workshop\"}");
        Files.writeString(
                folder.resolve("qrels.tsv"), "\uFEFFquery-id\tcorpus-id\tscore\r\n7\t1\t1\r\n\r\n8\t2\t1\r\n");

        assertThat(stack.cli(tenant, "eval", folder.toString()).err()).contains("--load");
        JsonNode modes = Client.JSON
                .readTree(stack.cli(tenant, "eval", "--load", "--json", folder.toString())
                        .expect(0))
                .get("modes");

        assertThat(modes.valueStream().map(mode -> mode.get("mode").asString() + " " + mode.get("ndcg_at_10")))
                .containsExactly("hybrid 1.0", "vector 1.0", "keyword 0.5");
        Files.writeString(folder.resolve("qrels.tsv"), "7\t1\t1\n8,2,1\n");
        assertThat(stack.cli(tenant, "eval", folder.toString()).err()).contains("qrels.tsv, line 2");
    }
}
