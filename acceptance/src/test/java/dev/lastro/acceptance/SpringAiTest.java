package dev.lastro.acceptance;

import static dev.lastro.springai.LastroDocumentRetriever.FILTER_EXPRESSION;
import static dev.lastro.springai.LastroDocumentRetriever.GROUPS;
import static dev.lastro.springai.LastroDocumentRetriever.TENANT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastro.client.model.Hit;
import dev.lastro.springai.LastroDocumentRetriever;
import dev.lastro.testing.provider.ProviderFault;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;

/** The retriever within Spring AI's own advisor, in front of a model that repeats its prompt. */
class SpringAiTest {

    private static final String COLLECTION = Jar.handbook();
    private static final ChatModel ECHO =
            prompt -> new ChatResponse(List.of(new Generation(new AssistantMessage(prompt.getContents()))));

    private final List<String> degraded = new CopyOnWriteArrayList<>();
    private final ChatClient chat = ChatClient.builder(ECHO)
            .defaultAdvisors(RetrievalAugmentationAdvisor.builder()
                    .documentRetriever(LastroDocumentRetriever.builder(Jar.ADMIN)
                            .collection(COLLECTION)
                            .onDegraded((query, missing) -> degraded.addAll(missing))
                            .build())
                    .build())
            .build();

    @Test
    void theModelGetsThePassagesOfEachRequestsTenantAndGroups() {
        assertThat(promptFor(Map.of(TENANT, "acme")))
                .contains("free for 30 days")
                .doesNotContain("no receipt", "never taken");
        assertThat(promptFor(Map.of(TENANT, "acme", GROUPS, Set.of("staff")))).contains("no receipt");
        assertThat(promptFor(Map.of(TENANT, "globex"))).contains("never taken").doesNotContain("30 days");
        assertThatThrownBy(() -> promptFor(Map.of())).hasMessageContaining("name one");
        assertThatThrownBy(() -> promptFor(Map.of(TENANT, "acme", GROUPS, "staff")))
                .hasMessageContaining("collection of strings");
    }

    @Test
    void theScoreIsTheRelevance() {
        Hit best = Jar.ADMIN
                .inTenant("acme")
                .collection(COLLECTION)
                .search("Are returns free?")
                .hits()
                .getFirst();

        Document first = retrieved(Map.of(TENANT, "acme")).getFirst();

        assertThat(first.getScore()).isEqualTo(best.relevance());
        assertThat(first.getMetadata())
                .containsEntry("title", "Returns")
                .containsEntry("tags", List.of("a", "b"))
                .doesNotContainKey("degraded");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '`', textBlock = """
    year == 2030 -> returns
    year != 2030 -> old
    year > 2020 && year <= 2030 -> returns
    (year < 2021 || year >= 2040) && owner == 'ops' -> old
    NOT (year in [2020, 2021]) -> returns
    year nin [2030] -> old
    owner IS NULL -> returns
    owner IS NOT NULL -> old
    "first name" == 'Ana' -> returns
    """)
    void aFilterExpressionIsTranslated(String expression, String id) {
        assertThat(retrieved(Map.of(TENANT, "acme", FILTER_EXPRESSION, expression)))
                .extracting(document -> document.getMetadata().get("document_id"))
                .containsExactly(id);
    }

    @Test
    void aDegradedSearchSaysSo() {
        Jar.PROVIDER.failInputsContaining("Are returns free", ProviderFault.error(500, "server_error", "Down"));
        try {
            assertThat(retrieved(Map.of(TENANT, "acme")).getFirst().getMetadata())
                    .containsEntry("degraded", "embedding");
            assertThat(degraded).containsExactly("embedding");
        } finally {
            Jar.PROVIDER.heal();
        }
    }

    private String promptFor(Map<String, Object> parameters) {
        return ask(parameters).chatResponse().getResult().getOutput().getText();
    }

    private List<Document> retrieved(Map<String, Object> parameters) {
        return ask(parameters).chatResponse().getMetadata().get(RetrievalAugmentationAdvisor.DOCUMENT_CONTEXT);
    }

    private ChatClientResponse ask(Map<String, Object> parameters) {
        return chat.prompt("Are returns free?")
                .advisors(advisors -> advisors.params(parameters))
                .call()
                .chatClientResponse();
    }
}
