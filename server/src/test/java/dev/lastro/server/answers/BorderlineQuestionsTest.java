package dev.lastro.server.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.ChatReply;
import dev.lastro.testing.provider.MockProvider;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Real models on questions whose relevance misleads. The cross-encoder is smaller than the preset whose name it takes. */
class BorderlineQuestionsTest {
    private static final String MIN_EVIDENCE = "lastro.answers.min-evidence=0.55";

    /** What that comes to in a tenant of so many passages. */
    private static final double THRESHOLD = 0.399;

    private static final int PASSAGES = 121;

    private static final Map<String, String> REFUNDS =
            Map.of("text", "You can get a refund within 14 days of purchase. Setup fees are not refundable.");
    private static final Map<String, String> REEMBOLSO = Map.of(
            "text", "O reembolso de uma compra pode ser pedido em até 14 dias, e o valor é estornado no cartão.");
    private static final String ANSWERED = "How soon must I ask to get my money back?";

    private final MockProvider chat = MockProvider.start();
    private final Stack stack = new Stack(ChatModels.answeringAt(
            chat.url(),
            "lastro.answers.cache.ttl=0",
            "lastro.answers.rerank-borderline=true",
            "lastro.models.reranker.type=onnx-rerank",
            "lastro.models.reranker.hub=cross-encoder/ms-marco-MiniLM-L6-v2",
            "lastro.models.reranker.revision=233902d25c440f23af6f7d6e94d2946bac0bee0a"));

    @AfterEach
    void stop() {
        stack.close();
        chat.close();
    }

    @Test
    void theRerankerLetsAParaphraseThroughThatItsRelevanceWouldStop() {
        chat.chatBy(call -> ChatReply.saying("NO_ANSWER"));
        stack.start("all", MIN_EVIDENCE);
        Client client = shop();
        await().atMost(Duration.ofMinutes(5)).until(() -> reachesTheModel(client, ANSWERED));

        assertThat(relevance(client, ANSWERED)).isLessThan(THRESHOLD);
    }

    @Test
    void withoutItsRerankerABorderlineQuestionIsDegradedAndAClearOneIsNot() {
        stack.start(
                "all",
                "lastro.hub.url=" + chat.url(),
                "lastro.models.reranker.revision=" + "0".repeat(40),
                MIN_EVIDENCE);
        Client client = shop();

        Reply borderline = client.post("answers", Map.of("question", ANSWERED)).expect(200);
        assertThat(borderline.text("/reason")).isEqualTo("retrieval_degraded");
        assertThat(borderline.text("/degraded/0")).isEqualTo("rerank");
        assertThat(client.post("answers", Map.of("question", "Who painted the Mona Lisa?"))
                        .text("/status"))
                .isEqualTo("no_evidence");
    }

    @Test
    void inASmallPortugueseTenantTheMultilingualModelTellsAParaphraseFromAnotherSubject() {
        chat.chatBy(call -> ChatReply.saying("NO_ANSWER"));
        stack.start("all");
        Client client = stack.newTenant();
        client.index("reembolso", REEMBOLSO);

        await().atMost(Duration.ofMinutes(5)).until(() -> !reachesTheModel(client, "sintomas de dengue"));

        assertThat(relevance(client, "quero meu dinheiro de volta")).isLessThan(0.07);
        assertThat(reachesTheModel(client, "quero meu dinheiro de volta")).isTrue();
    }

    @Test
    void withoutTheMultilingualModelSuchAQuestionReachesTheModelAndIsDegraded() {
        chat.chatBy(call -> ChatReply.saying("NO_ANSWER"));
        stack.start(
                "all",
                "lastro.models.multilingual.type=onnx",
                "lastro.models.multilingual.hub=nobody/nothing",
                "lastro.hub.url=" + chat.url());
        Client client = stack.newTenant();
        client.index("reembolso", REEMBOLSO);

        Reply reply = client.post("answers", Map.of("question", "quero meu dinheiro de volta"))
                .expect(200);

        assertThat(reply.text("/degraded/0")).isEqualTo("rerank");
        assertThat(chat.calls()).isNotEmpty();
    }

    private Client shop() {
        Client client = stack.newTenant();
        client.index("refunds", REFUNDS);
        client.batch(
                "?wait=60s",
                IntStream.range(1, PASSAGES)
                        .mapToObj(i -> Map.of("id", "b" + i, "text", "The bell of size " + i + " is made of brass."))
                        .toList());
        return client;
    }

    private boolean reachesTheModel(Client client, String question) {
        chat.forgetCalls();
        client.post("answers", Map.of("question", question)).expect(200);
        return !chat.calls().isEmpty();
    }

    private static double relevance(Client client, String question) {
        return Double.parseDouble(client.search(Map.of("query", question)).text("/hits/0/relevance"));
    }
}
