package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.ChatReply;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Sends marked personal data down every path, and then looks for it everywhere that it must not be. */
@ExtendWith(OutputCaptureExtension.class)
class PersonalDataLeakTest {

    private static final List<String> SECRETS = List.of(
            "marked.person@example.org",
            "529.982.247-25",
            "11.222.333/0001-81",
            "4111 1111 1111 1111",
            "GB82WEST12345698765432",
            "078-05-1120",
            "04/10/1990",
            "98888-1234");
    private static final String MARKED = "mail %s, CPF %s, CNPJ %s, card %s, IBAN %s, SSN %s, born on %s, phone (11) %s"
            .formatted(SECRETS.toArray());

    @Test
    void itEndsUpNowhereButInTheBodiesOfLetters(CapturedOutput log) {
        try (MockProvider provider = MockProvider.start();
                Stack stack = new Stack().withModel("mock", provider)) {
            provider.chatBy(call -> ChatReply.saying("The walrus lives in the harbour [1]."));
            provider.failInputsContaining("poison", ProviderFault.echoing(400));
            Node node = stack.start(
                    "all",
                    "lastro.answers.model=chat",
                    "lastro.answers.min-evidence=0",
                    "lastro.models.chat.type=openai-chat",
                    "lastro.models.chat.url=" + provider.url(),
                    "lastro.models.chat.model=chat");
            Client tenant = stack.newTenant().in(stack.newCollection(Map.of("model", "mock")));
            Client admin = stack.admin().in(tenant.collection());

            admin.post(
                            "catalog",
                            Map.of(
                                    "entries",
                                    List.of(Map.of(
                                            "id",
                                            "file",
                                            "tenant",
                                            "*",
                                            "title",
                                            MARKED,
                                            "metadata",
                                            Map.of("note", MARKED)))))
                    .expect(200);
            admin.send(
                            "PUT",
                            "golden",
                            Map.of(
                                    "questions",
                                    List.of(Map.of("question", MARKED, "tenant", "t", "expected", List.of("a")))))
                    .expect(200);
            tenant.index(
                    "a",
                    Map.of(
                            "text",
                            "The walrus lives in the harbour.\n\n" + MARKED,
                            "title",
                            MARKED,
                            "metadata",
                            Map.of("note", MARKED)));
            assertThat(tenant.send("PUT", "files/file?wait=60s", ("<html><p>" + MARKED).getBytes(UTF_8))
                            .text("/outcome"))
                    .isEqualTo("indexed");
            assertThat(tenant.index("b", Map.of("text", "poison " + MARKED)).text("/error/code"))
                    .isEqualTo("model_rejected");
            tenant.put("c", "{\"text\": " + MARKED).expect(400);
            tenant.search(Map.of("query", "walrus " + MARKED));
            Reply answer = tenant.post("answers", Map.of("question", "Where does the walrus live? " + MARKED));
            assertThat(answer.text("/status")).isEqualTo("answered");
            await().until(() -> PersonalDataTest.tablesHolding(stack, answer.text("/trace_id"))
                    .contains("traces"));

            String requests = provider.calls().stream()
                    .map(call -> call.request().toString())
                    .collect(Collectors.joining());
            assertThat(requests)
                    .contains("[EMAIL]", "Where does the walrus live?")
                    .doesNotContain(SECRETS);
            assertThat(node.metrics()
                            + log.getAll()
                            + answer.body()
                            + admin.get("/v1/dead-letters").body())
                    .doesNotContain(SECRETS);
            assertThat(SECRETS)
                    .allSatisfy(secret -> assertThat(PersonalDataTest.tablesHolding(stack, secret))
                            .containsExactly("letters"));

            stack.sql("update letters set body = null").update();
            assertThat(SECRETS)
                    .allSatisfy(secret -> assertThat(PersonalDataTest.tablesHolding(stack, secret))
                            .isEmpty());
        }
    }
}
