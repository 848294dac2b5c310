package dev.lastro.server.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.Claim;
import dev.lastro.client.model.VerifyReply;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.ChatReply;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.servers.Ports;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default verifier, which is a real model from huggingface.co, on the replies of a scripted chat model. */
class VerifiedAnswersTest {
    private static final String REFUNDS =
            "Refunds\n\nYou can get a refund within 14 days of purchase. Setup fees are not refundable.";
    private static final String PLANS =
            "Plans\n\nThe Pro plan costs $49 a month for each seat. All data is encrypted at rest.";
    private static final String RESET = "To reset the tool, run:\n\n```\nacme reset --all\n```";
    private static final String LATE = "I bought it 20 days ago. Can I get a refund?";
    private static final String ENCRYPTED = "All data is encrypted at rest [1].";
    private static final String INVENTED = ENCRYPTED + " It is also HIPAA compliant [1].";
    private static final MockProvider CHAT = MockProvider.start();
    private static Stack stack;

    private Client client;

    @BeforeAll
    static void start() {
        stack = new Stack(ChatModels.answeringAt(CHAT.url(), "lastro.answers.verifier=entailment"));
        stack.start("all");
        ChatModels.awaitVerifier(stack.newTenant());
    }

    @AfterAll
    static void stop() {
        stack.close();
        CHAT.close();
    }

    @BeforeEach
    void takeATenant() {
        CHAT.forgetCalls();
        client = stack.newTenant();
    }

    static Stream<Arguments> replies() {
        return Stream.of(
                arguments(false, LATE, "Yes, you can [1]"),
                arguments(true, LATE, "No, at 20 days you are past the 14 [1]"),
                arguments(false, "Are setup fees refundable?", "Yes, setup fees are refundable [1]."),
                arguments(true, "Are setup fees refundable?", "No [1]."),
                arguments(true, "Can I get a refund within 10 days?", "Yes [1]."),
                arguments(false, "Can I get a refund in bitcoin within 10 days?", "Yes [1]."),
                arguments(false, "Can you refund setup fees?", "Sure! [1]"),
                arguments(false, "Are setup fees refundable?", "Of course! You can get a refund within 14 days [1]."),
                arguments(false, "I want to know whether setup fees are refundable.", "Yes, they are [1]."),
                arguments(true, "I want to know whether setup fees are refundable.", "No, they are not [1]."),
                arguments(false, LATE, "You can get a refund [1]."),
                arguments(false, "Is the refund window 30 days?", "You can get a refund within 30 days [1]."),
                arguments(false, "What does Pro cost?", "The Pro plan costs €49 a month [2]."),
                arguments(false, "How long do I have?", "You can get a refund within 14 days [2]."),
                arguments(
                        true,
                        "What are the terms?",
                        "## Refunds\n\n- You can get a refund within 14 days [1]\n- Setup fees are not refundable [1]"),
                arguments(
                        true,
                        "How do I reset it?",
                        "To reset the tool, run this [3]:\n\n```bash\nacme reset --all\n```"),
                arguments(true, "Is my data safe?", "Data is encrypted at rest [2]. Let me know if you need more."),
                arguments(
                        true,
                        "Is my data safe?",
                        "Data is encrypted at rest [2]. The documents do not say whether it is in transit."),
                arguments(true, "What do 10 seats cost?", "10 seats on the Pro plan cost $490 a month [2]."),
                arguments(false, "What do 10 seats cost?", "10 seats on the Pro plan cost $450 a month [2]."),
                arguments(false, "Comprei há 20 dias. Posso pedir reembolso?", "Sim [1]."),
                arguments(false, "Comprei há 20 dias. Posso pedir reembolso?", "Sim, você pode pedir reembolso [1]."),
                arguments(true, "Comprei há 5 dias. Posso pedir reembolso?", "Sim [1]."),
                arguments(
                        true, "A instalação é reembolsável?", "Não. As taxas de instalação não são reembolsáveis [1]."),
                arguments(false, "A cobrança da instalação é definitiva?", "Não [1]."),
                arguments(false, "Posso tirar 30 dias de férias?", "Não [1]."),
                arguments(false, "A compra tem garantia?", "Não. As taxas de instalação não são reembolsáveis [1]."),
                arguments(true, "Quanto custa o plano Pro?", "O plano Pro custa $49 por mês [2]."),
                arguments(false, "Quanto custa o plano Pro?", "O plano Pro é gratuito [2]."));
    }

    @ParameterizedTest
    @MethodSource("replies")
    void aReplyIsJudgedByItsMeaning(boolean supported, String question, String answer) {
        VerifyReply reply = client.typed().verify(question, List.of(REFUNDS, PLANS, RESET), answer);

        assertThat(reply.supported()).as(reply.toString()).isEqualTo(supported);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        false | Is shipping free?                               | Shipping is free for orders under $50 [1].
        true  | Is shipping free?                               | Shipping is free for orders above $50 [1].
        false | How much is Basic?                              | It costs $49 per month [1].
        true  | How much is Pro?                                | It costs $49 per month [1].
        true  | What do plans cost?                             | The Pro plan costs $588 per year [1].
        false | I bought it three weeks ago. Can I get a refund? | Yes, you can get a refund within 14 days [1].
        false | What about gift cards?                          | Gift cards can be returned [1].
        false | What about setup fees?                          | Setup fees are ~~not~~ refundable [1].
        true  | When is the chat open?                          | The chat is open 24/7 [1].
            true  | What does a repair cost?                        | A repair costs $25 [1].
            false | What does a repair cost?                        | A repair costs $251 [1].
        """)
    void aSmallChangeOfWordsCanChangeTheVerdict(boolean supported, String question, String answer) {
        String terms = """
            Shipping is free for orders over $50. The Basic plan costs $19 per month. The Pro plan costs $49 per month.
            You can get a refund within 14 days. Setup fees are not refundable. The chat is open 24 hours every day.
                A repair costs $25¹.

            These cannot be returned:

            - Helmets
            - Bottles
            - Gift cards""";

        VerifyReply reply = client.typed().verify(question, List.of(terms), answer);

        assertThat(reply.supported()).as(reply.toString()).isEqualTo(supported);
    }

    @Test
    void anAnswerWithNoMarksIsHeldAgainstAllThePassages() {
        VerifyReply reply =
                client.typed().verify("", List.of(REFUNDS, PLANS), "Data is encrypted at rest. Shipping is free.");

        assertThat(reply.claims())
                .extracting(Claim::supported, Claim::citations, Claim::quote)
                .containsExactly(
                        tuple(true, List.of(2), "All data is encrypted at rest."), tuple(false, List.of(1, 2), null));
    }

    @Test
    void anInventedClaimIsRepairedAndOnlyTheRepairIsCached() {
        client.index("plans", Map.of("text", PLANS));
        CHAT.chatBy(call -> ChatReply.saying(ChatModels.isRepair(call) ? ENCRYPTED : INVENTED));

        for (String cache : List.of("miss", "exact")) {
            AnswerReply reply = ask("Is my data encrypted?");

            assertThat(reply.cache()).isEqualTo(cache);
            assertThat(reply.answer()).isEqualTo(ENCRYPTED);
            assertThat(reply.claims()).extracting(Claim::quote).containsExactly("All data is encrypted at rest.");
        }
        assertThat(CHAT.inputs().getLast()).contains("<unsupported>\nIt is also HIPAA compliant.");
    }

    @Test
    void aClaimThatOutlastsItsRepairIsRefusedAndNotCached() {
        client.index("plans", Map.of("text", PLANS));
        CHAT.chatBy(call -> ChatReply.saying(INVENTED));

        assertThat(List.of(ask("Is my data encrypted?"), ask("Is my data encrypted?")))
                .extracting(AnswerReply::reason, AnswerReply::answer)
                .containsOnly(tuple("unverified", null));
        assertThat(CHAT.calls()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Can I get my money back?",
                "Hi team,\n\nI hope you are well. Can I get my money back?\n\nThanks a lot,\nA customer"
            })
    void aQuestionInACustomersWordsReachesTheModel(String question) {
        List<String> articles = List.of(
                REFUNDS,
                PLANS,
                RESET,
                "Chat support is open from Monday to Friday.",
                "The API allows 600 requests a minute.",
                "An administrator can export all tickets as CSV.",
                "Single sign-on works with any SAML provider.");
        articles.forEach(text -> client.index("article-" + articles.indexOf(text), Map.of("text", text)));
        CHAT.chatBy(call -> ChatReply.saying("You can get a refund within 14 days of purchase [1]."));

        assertThat(ask(question).citations())
                .extracting(source -> source.hit().documentId())
                .containsExactly("article-0");
    }

    @Test
    void aPortugueseQuestionIsAnsweredFromEnglishTextWithTheMultilingualModel() {
        client = client.in(stack.newCollection(Map.of("model", "multilingual")));
        client.put("refunds", Map.of("text", REFUNDS)).expect(202);
        // On a new machine the model is fetched first.
        await().atMost(Duration.ofMinutes(8))
                .until(() -> client.document("refunds").text("/state").equals("indexed"));
        client.index("reset", Map.of("text", RESET));
        CHAT.chatBy(call -> ChatReply.saying("Você pode pedir o reembolso em até 14 dias após a compra [1]."));

        assertThat(ask("Qual é o prazo para pedir o reembolso?").claims())
                .extracting(Claim::supported, Claim::quote)
                .containsExactly(tuple(true, "You can get a refund within 14 days of purchase."));
    }

    @Test
    void withoutItsVerifierNothingIsWrittenOrApproved(@TempDir Path emptyCache) {
        client.index("plans", Map.of("text", PLANS));
        try (Node offline = stack.start(
                "api", "lastro.hub.cache=" + emptyCache, "lastro.hub.url=http://127.0.0.1:" + Ports.free())) {
            Client asker = client.at(offline.url());

            Reply reply = asker.post("answers", Map.of("question", "Is my data encrypted?"))
                    .expect(200);

            assertThat(reply.text("/reason")).isEqualTo("model_unavailable");
            assertThat(CHAT.calls()).isEmpty();
            asker.post("/v1/verify", Map.of("passages", List.of(PLANS), "answer", ENCRYPTED))
                    .expect(503);
        }
    }

    @Test
    void whatIsToBeVerifiedHasLimits() {
        assertThat(refusal(Collections.nCopies(51, PLANS), ENCRYPTED)).contains("passages", "50");
        assertThat(refusal(List.of("a".repeat(100_001)), ENCRYPTED)).contains("passages", "characters");
        assertThat(refusal(List.of(" "), ENCRYPTED)).contains("passages");
        assertThat(refusal(List.of(PLANS), "a".repeat(10_001))).contains("answer", "characters");
        assertThat(refusal(List.of(PLANS), "It is safe. ".repeat(201))).contains("200 statements");
    }

    private String refusal(List<String> passages, String answer) {
        return catchThrowableOfType(
                        RequestRefusedException.class, () -> client.typed().verify("", passages, answer))
                .getMessage();
    }

    private AnswerReply ask(String question) {
        return client.typed().collection(client.collection()).ask(question);
    }
}
