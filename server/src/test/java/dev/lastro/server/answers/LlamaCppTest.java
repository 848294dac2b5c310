package dev.lastro.server.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.CollectionClient;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.servers.Ports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** A real instruction model under llama.cpp, checked by the real verifier. */
@ExtendWith(OutputCaptureExtension.class)
class LlamaCppTest {

    private static final String WARRANTY = "The warranty of a bicycle lasts 12 months.";
    private static final AnswerRequest QUESTION = AnswerRequest.builder("How long does the warranty of a bicycle last?")
            .build();
    private static final int PORT = Ports.free();

    private static Stack stack;

    private final List<ClaimEvent> claims = new ArrayList<>();
    private Client client;

    @BeforeAll
    static void start() {
        stack = new Stack(ChatModels.answeringAt(
                "http://127.0.0.1:" + PORT + "/v1",
                "lastro.answers.verifier=entailment",
                "lastro.answers.cache.ttl=0",
                "lastro.answers.retry.attempts=1",
                "lastro.answers.reply-tokens=40"));
        stack.start("all");
        ChatModels.awaitVerifier(stack.newTenant());
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @BeforeEach
    void indexTheWarranty() {
        client = stack.newTenant();
        client.index("warranty", Map.of("text", WARRANTY));
    }

    @Test
    void theModelAnswersAlikePlainAndStreamed() throws Exception {
        try (LlamaServer ignored = new LlamaServer(PORT, "--ctx-size", "1024")) {
            AnswerReply plain = collection(client).ask(QUESTION);
            AnswerReply streamed = collection(client).ask(QUESTION, claims::add);

            assertThat(plain.answer()).contains("12 months", "[1]");
            assertThat(streamed.answer()).isEqualTo(plain.answer());
            assertThat(claims)
                    .isNotEmpty()
                    .allMatch(claim -> WARRANTY.equals(claim.claim().quote()));
            assertThat(streamed.usage().outputTokens())
                    .isPositive()
                    .isEqualTo(plain.usage().outputTokens());
        }
    }

    @Test
    void aReplyThatIsCutOffIsNotServed() throws Exception {
        try (LlamaServer ignored = new LlamaServer(PORT, "--ctx-size", "1024", "--ignore-eos")) {
            for (AnswerReply reply :
                    List.of(collection(client).ask(QUESTION), collection(client).ask(QUESTION, claims::add))) {
                assertThat(reply.answer()).isNull();
                assertThat(reply.reason()).isEqualTo("unverified");
                assertThat(client.get("/v1/traces/" + reply.traceId()).text("/flaw"))
                        .isEqualTo("cut_off");
            }
        }
    }

    @Test
    void aServerThatIsKilledInMidReplyDegradesTheAnswer() throws Exception {
        try (LlamaServer server = new LlamaServer(PORT, "--ctx-size", "8192", "--ignore-eos");
                Stack.Embedded wordy =
                        stack.start("api", "lastro.answers.reply-tokens=7000", "lastro.answers.verifier=none")) {
            CompletableFuture<AnswerReply> reply = CompletableFuture.supplyAsync(
                    () -> collection(client.at(wordy.url())).ask(QUESTION, claim -> {}), Thread::startVirtualThread);
            await().until(server::isWriting);
            server.kill();

            AnswerReply ended =
                    assertThat(reply).succeedsWithin(Duration.ofMinutes(1)).actual();
            assertThat(ended.answer()).isNull();
            assertThat(ended.reason()).isEqualTo("model_unavailable");
            assertThat(ended.evidence()).hasSize(1);
        }
    }

    @Test
    void aPromptOverTheContextNamesTheSettingToLower(CapturedOutput log) throws Exception {
        client.index("warranty", Map.of("text", WARRANTY + " It covers the frame, the fork and the gears.".repeat(14)));
        try (LlamaServer ignored = new LlamaServer(PORT, "--ctx-size", "256")) {
            assertThat(collection(client).ask(QUESTION).reason()).isEqualTo("model_unavailable");
            assertThat(collection(client).ask(QUESTION, claims::add).reason()).isEqualTo("model_unavailable");

            assertThat(log).contains("lower lastro.answers.context-tokens");
        }
    }

    private static CollectionClient collection(Client caller) {
        return caller.typed().collection(caller.collection());
    }
}
