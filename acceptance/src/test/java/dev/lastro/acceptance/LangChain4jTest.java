package dev.lastro.acceptance;

import static dev.langchain4j.store.embedding.filter.Filter.not;
import static dev.langchain4j.store.embedding.filter.MetadataFilterBuilder.metadataKey;
import static dev.lastro.langchain4j.LastroContentRetriever.FILTER;
import static dev.lastro.langchain4j.LastroContentRetriever.GROUPS;
import static dev.lastro.langchain4j.LastroContentRetriever.TENANT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.UserMessage;
import dev.lastro.client.model.Hit;
import dev.lastro.langchain4j.LastroContentRetriever;
import dev.lastro.testing.provider.ProviderFault;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The retriever within an AI service, in front of a model that repeats its prompt. */
class LangChain4jTest {

    interface Assistant {
        Result<String> chat(@UserMessage String question, InvocationParameters parameters);
    }

    private static final String COLLECTION = Jar.handbook();
    private static final ChatModel ECHO = new ChatModel() {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            return ChatResponse.builder()
                    .aiMessage(AiMessage.from(request.messages().toString()))
                    .build();
        }
    };

    private final List<String> degraded = new CopyOnWriteArrayList<>();
    private final Assistant assistant = AiServices.builder(Assistant.class)
            .chatModel(ECHO)
            .contentRetriever(LastroContentRetriever.builder(Jar.ADMIN)
                    .collection(COLLECTION)
                    .onDegraded((query, missing) -> degraded.addAll(missing))
                    .build())
            .build();

    @Test
    void theModelGetsThePassagesOfEachCallsTenantAndGroups() {
        assertThat(ask(Map.of(TENANT, "acme")).content())
                .contains("free for 30 days")
                .doesNotContain("no receipt", "never taken");
        assertThat(ask(Map.of(TENANT, "acme", GROUPS, List.of("staff"))).content())
                .contains("no receipt");
        assertThat(ask(Map.of(TENANT, "globex")).content())
                .contains("never taken")
                .doesNotContain("30 days");
    }

    @Test
    void theScoreIsTheRelevanceAndAnyMetadataFits() {
        Hit best = Jar.ADMIN
                .inTenant("acme")
                .collection(COLLECTION)
                .search("Are returns free?")
                .hits()
                .getFirst();

        Content first = ask(Map.of(TENANT, "acme")).sources().getFirst();

        assertThat(first.metadata()).containsEntry(ContentMetadata.SCORE, best.relevance());
        assertThat(first.textSegment().metadata().toMap())
                .containsAllEntriesOf(Map.of("year", 2030, "fee", 1.5, "tags", "[\"a\",\"b\"]"));
    }

    @Test
    void filtersAreTranslatedOrRefused() {
        Map.of(
                        metadataKey("year")
                                        .isGreaterThan(2020)
                                        .and(metadataKey("year").isLessThanOrEqualTo(2030)),
                                "returns",
                        metadataKey("year")
                                        .isLessThan(2021)
                                        .or(metadataKey("year").isGreaterThanOrEqualTo(2040)),
                                "old",
                        not(metadataKey("year").isIn(2020, 2021)), "returns",
                        metadataKey("year")
                                        .isNotIn(2030)
                                        .and(metadataKey("owner").isEqualTo("ops")),
                                "old",
                        metadataKey("owner").isNotEqualTo("ops"), "returns")
                .forEach((filter, id) -> assertThat(
                                ask(Map.of(TENANT, "acme", FILTER, filter)).sources())
                        .extracting(content -> content.textSegment().metadata().getString("document_id"))
                        .containsExactly(id));
        assertThatThrownBy(() ->
                        ask(Map.of(TENANT, "acme", FILTER, metadataKey("owner").containsString("o"))))
                .hasMessageContaining("ContainsString");
    }

    @Test
    void aDegradedSearchSaysSo() {
        Jar.PROVIDER.failInputsContaining("Are returns free", ProviderFault.error(500, "server_error", "Down"));
        try {
            assertThat(ask(Map.of(TENANT, "acme"))
                            .sources()
                            .getFirst()
                            .textSegment()
                            .metadata()
                            .getString("degraded"))
                    .isEqualTo("embedding");
            assertThat(degraded).containsExactly("embedding");
        } finally {
            Jar.PROVIDER.heal();
        }
    }

    private Result<String> ask(Map<String, Object> parameters) {
        return assistant.chat("Are returns free?", InvocationParameters.from(parameters));
    }
}
