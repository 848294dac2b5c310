package dev.lastro.models.openai;

import static dev.lastro.models.Fixtures.assertFails;
import static dev.lastro.models.Fixtures.embed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.UnitVectors;
import dev.lastro.models.Urgency;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.ProviderFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchingTest extends WithProvider {
    @Test
    void aRequestHoldsTheModelKeyAndPrefixAndDimensionsOnlyIfSet() {
        embed(model("api-key=sk-1\n", "passage-prefix=passage: "), "one");
        model("dimensions=64", "query-prefix=query: ").embedQuery("two", PATIENCE);

        assertThat(provider.calls()).extracting(Call::authorization).containsExactly("Bearer sk-1", null);
        assertThat(provider.calls())
                .extracting(call -> call.request().toString())
                .containsExactly(
                        "{\"model\":\"theirs\",\"input\":[\"passage: one\"]}",
                        "{\"model\":\"theirs\",\"input\":[\"query: two\"],\"dimensions\":64}");
    }

    @Test
    void requestsArePackedByCountAndByTokens() {
        embed(model("max-batch-inputs=4"), texts(10));
        embed(model("max-batch-tokens=13"), texts(7));

        assertThat(batchSizes()).containsExactly(4, 4, 2, 3, 3, 1);
    }

    @Test
    void everyRequestPassesThroughTheAdmissionWithItsTokens() {
        provider.limitInputsPerRequest(2);
        List<Integer> admitted = new ArrayList<>();

        model().embedPassages(List.of(texts(4)), Urgency.LIVE, new Admission() {
            @Override
            public <T> T admit(int tokens, Supplier<T> request) {
                assertThat(provider.calls()).hasSameSizeAs(admitted);
                admitted.add(tokens);
                return request.get();
            }
        });

        assertThat(admitted).containsExactly(16, 8, 8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void batchesShrinkToTheProvidersLimitAndStayThereForAWhile(boolean limitIsOnInputs) {
        provider.limitInputsPerRequest(limitIsOnInputs ? 10 : 1_000);
        provider.limitTokensPerRequest(limitIsOnInputs ? 1_000 : 20);
        EmbeddingModel model = model();

        Embeddings embeddings = embed(model, texts(50));
        assertThat(embeddings.tokens()).isEqualTo(100);
        assertThat(embeddings.vectors())
                .containsExactlyElementsOf(Arrays.stream(texts(50))
                        .map(text -> UnitVectors.of("mine", provider.vectorOf(text)))
                        .toList());

        provider.forgetCalls();
        embed(model, texts(50));
        assertThat(provider.calls()).hasSizeLessThan(10).allMatch(call -> call.status() == 200);

        provider.heal();
        provider.forgetCalls();
        advance(Duration.ofMinutes(10));
        embed(model, texts(50));
        assertThat(batchSizes()).containsExactly(50);
    }

    @Test
    void aLimitThatIsLoweredIsLearnedToo() {
        EmbeddingModel model = model();
        embed(model, texts(16));
        provider.limitInputsPerRequest(4);
        embed(model, texts(16));

        provider.forgetCalls();
        embed(model, texts(8));
        assertThat(batchSizes()).containsExactly(4, 4);
    }

    @Test
    void oneBadInputIsTrackedDownAndShrinksNoLaterBatch() {
        provider.failInputsContaining("text 15", ProviderFault.status(413).withRetryAfter(Duration.ofMinutes(1)));
        EmbeddingModel model = model();

        assertFails(Kind.REJECTED, () -> embed(model, texts(8)));
        assertThat(provider.calls().getLast().inputs()).containsExactly("text 15");

        provider.heal();
        embed(model, texts(30));
        assertThat(batchSizes()).endsWith(30);
    }

    @Test
    void nothingBlankOrOverlongIsSent() {
        EmbeddingModel model = model("window=20", "query-prefix=query: ");

        assertThat(embed(model).vectors()).isEmpty();
        assertFails(Kind.REJECTED, () -> embed(model, "fine", " \n"));
        assertFails(Kind.REJECTED, () -> embed(model, "fine", "word ".repeat(10)));
        assertFails(Kind.REJECTED, () -> model.embedQuery(" ", PATIENCE));
        assertThat(provider.calls()).isEmpty();

        model.embedQuery("word ".repeat(1_000), PATIENCE);
        assertThat(provider.inputs()).containsExactly("query: " + "word ".repeat(7));
    }
}
