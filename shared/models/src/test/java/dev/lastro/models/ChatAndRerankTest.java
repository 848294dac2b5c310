package dev.lastro.models;

import static dev.lastro.models.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastro.models.ChatModel.Completion.Ending;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.registry.Models;
import dev.lastro.testing.provider.ChatReply;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ChatAndRerankTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final MockProvider provider = MockProvider.start();
    private final List<Models> opened = new ArrayList<>();

    @AfterEach
    void close() {
        opened.forEach(Models::close);
        provider.close();
    }

    @Test
    void aCompletionCarriesItsTextWithoutReasoningAndTheBilledTokens() {
        provider.chatBy(call -> ChatReply.saying("<think> hm </think> Two years."));

        assertThat(complete()).isEqualTo(new ChatModel.Completion("Two years.", Ending.COMPLETE, 4, 5));
    }

    @Test
    void reasoningThatOnlyEndsWithATagOrComesAsAPartIsLeftOut() {
        provider.chatBy(call -> ChatReply.saying("Should I say NO_ANSWER? No.</think>\nTwo years."));
        assertThat(complete().text()).isEqualTo("Two years.");

        replyWith(
                "{'choices': [{'finish_reason': 'stop', 'message': {'content': ["
                        + "{'type': 'thinking', 'thinking': [{'type': 'text', 'text': 'hm'}]}, {'type': 'text', 'text': 'Two years.'}]}}]}");
        assertThat(complete().text()).isEqualTo("Two years.");
    }

    @Test
    void aStreamGivesTheTextSoFarAndTheSameCompletion() {
        provider.chatBy(call -> ChatReply.saying("<think> hm </think> Two years."));
        List<String> seen = new ArrayList<>();

        ChatModel.Completion streamed =
                models("type=openai-chat").chat("mine").stream("Be brief.", "How long?", 50, PATIENCE, seen::add);

        assertThat(streamed).isEqualTo(complete());
        assertThat(seen).containsOnly("", "Two", "Two years.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'error': {'param': 'max_tokens', 'code': 'unsupported_parameter'}}   | lastro.models.mine.token-limit-field
        {'error': {'param': 'temperature', 'code': 'unsupported_value'}}      | lastro.models.mine.temperature
        {'error': {'message': 'Unknown parameter: reasoning_effort'}}         | lastro.models.mine.reasoning-effort
        [{'error': {'code': 400, 'message': 'API key not valid. Try again'}}] | api-key
        """)
    void aRefusalNamesTheSettingThatMendsIt(String body, String setting) {
        provider.failAll(ProviderFault.status(400).withBody(body.replace('\'', '"')));

        assertThatThrownBy(this::complete).hasMessageContaining(setting);
    }

    @Test
    void theReasoningEffortIsSentWhenItIsSet() {
        complete("reasoning-effort=none");

        assertThat(provider.calls().getLast().request().path("reasoning_effort").asString())
                .isEqualTo("none");
    }

    @Test
    void aCutOffOrRefusedReplyIsNotComplete() {
        provider.chatBy(call -> ChatReply.cutOff("Two"));
        assertThat(complete().ending()).isEqualTo(Ending.CUT_OFF);

        provider.chatBy(call -> ChatReply.refusing());
        assertThat(complete().ending()).isEqualTo(Ending.REFUSED);

        provider.chatBy(call -> new ChatReply("Two", null, "content_filter"));
        assertThat(complete().ending()).isEqualTo(Ending.REFUSED);
    }

    @Test
    void tokensAreCountedWhereTheProviderDoesNotSay() {
        replyWith("{'choices': [{'message': {'content': 'Two years'}, 'finish_reason': 'stop'}]}");

        ChatModel.Completion completion = complete();

        assertThat(completion.inputTokens()).isPositive();
        assertThat(completion.outputTokens()).isEqualTo(2);
    }

    @Test
    void aStreamThatStopsWithoutAnEndingIsTheProvidersFailure() {
        provider.failAll(ProviderFault.status(200)
                .withHeader("Content-Type", "text/event-stream")
                .withBody("data: {\"choices\": [{\"delta\": {\"content\": \"Two\"}}]}\n\n"));
        ChatModel model = models("type=openai-chat").chat("mine");

        assertThatThrownBy(() -> model.stream("Be brief.", "How long?", 50, PATIENCE, text -> {}))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("mid-reply");
    }

    @Test
    void theReplyIsBoundedByTheFieldThatTheServerReads() {
        complete();
        complete("token-limit-field=max_completion_tokens");

        JsonNode older = provider.calls().getFirst().request();
        JsonNode newer = provider.calls().getLast().request();
        assertThat(older.propertyNames()).containsOnly("model", "messages", "max_tokens", "temperature");
        assertThat(newer.propertyNames()).containsOnly("model", "messages", "max_completion_tokens");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{'choices': []}", "{'choices': [{'message': {'content': 7}}]}"})
    void aReplyWithoutAMessageIsMalformed(String reply) {
        replyWith(reply);

        assertFails(Kind.MALFORMED_REPLY, this::complete);
    }

    @Test
    void scoresComeInTheOrderOfThePassages() {
        provider.rerankBy(String::length);

        assertThat(rerank("bb", "a", "cccc")).containsExactly(2, 1, 4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ", {'index': 0, 'relevance_score': 1}",
                ", {'index': 2, 'relevance_score': 1}",
                ", {'index': 1, 'relevance_score': null}",
                ", {'index': 1, 'relevance_score': 1e999}"
            })
    void aMissingRepeatedOrUnusableScoreIsMalformed(String second) {
        replyWith("{'results': [{'index': 0, 'relevance_score': 1}" + second + "]}");

        assertFails(Kind.MALFORMED_REPLY, () -> rerank("a", "b"));
    }

    @Test
    void voyagesReplyIsReadAndItsRequestHasNothingThatItRefuses() {
        replyWith("{'data': [{'index': 1, 'relevance_score': 0.9}, {'index': 0, 'relevance_score': 0.2}]}");

        assertThat(rerank("a", "b")).containsExactly(0.2, 0.9);
        assertThat(provider.calls().getLast().request().propertyNames()).containsOnly("model", "query", "documents");
    }

    @Test
    void aBareArrayOfScoresIsRead() {
        replyWith("[{'index': 1, 'score': 0.9}, {'index': 0, 'score': 0.2}]");

        assertThat(rerank("a", "b")).containsExactly(0.2, 0.9);
    }

    @Test
    void aServerThatRefusesDocumentsIsSentTextsFromThenOn() {
        Reranker reranker = models("type=rerank").reranker("mine");
        provider.refuseDocumentsField();
        provider.rerankBy(passage -> 0.7);

        assertThat(reranker.scores("q", List.of("a"), PATIENCE)).containsExactly(0.7);
        assertThat(reranker.scores("q", List.of("a"), PATIENCE)).containsExactly(0.7);

        assertThat(provider.calls())
                .extracting(call -> call.request().has("texts"))
                .containsExactly(false, true, true);
    }

    @Test
    void aQueryAndAPassageAreCutToTheWindow() {
        models("type=rerank", "window=40").reranker("mine").scores("q ".repeat(99), List.of("p ".repeat(99)), PATIENCE);

        JsonNode request = provider.calls().getLast().request();
        assertThat(request.path("query").asString()).isEqualTo("q ".repeat(10));
        assertThat(request.at("/documents/0").asString()).isEqualTo("p ".repeat(26));
    }

    @Test
    void aFailingRerankerOpensItsBreaker() {
        Reranker reranker = models("type=rerank").reranker("mine");
        provider.failAll(ProviderFault.status(500));
        for (int call = 0; call < 10; call++) {
            assertFails(Kind.SERVER_ERROR, () -> reranker.scores("q", List.of("a"), PATIENCE));
        }

        assertFails(Kind.CIRCUIT_OPEN, () -> reranker.scores("q", List.of("a"), PATIENCE));
    }

    @Test
    void aModelOfAnotherTypeIsNotFound() {
        assertFails(Kind.NOT_FOUND, () -> models("type=rerank").chat("mine"));
        assertFails(Kind.NOT_FOUND, () -> models("type=rerank").reranker("minilm"));
    }

    private void replyWith(String json) {
        provider.failAll(ProviderFault.status(200).withBody(json.replace('\'', '"')));
    }

    private ChatModel.Completion complete(String... more) {
        return models("type=openai-chat", more).chat("mine").complete("Be brief.", "How long?", 50, PATIENCE);
    }

    private double[] rerank(String... passages) {
        return models("type=rerank").reranker("mine").scores("q", List.of(passages), PATIENCE);
    }

    private Models models(String type, String... more) {
        List<String> lines = new ArrayList<>(List.of(type, "url=" + provider.url(), "model=theirs"));
        lines.addAll(List.of(more));
        opened.add(Fixtures.models(lines.toArray(String[]::new)));
        return opened.getLast();
    }
}
