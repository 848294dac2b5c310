package dev.lastro.models.onnx;

import static dev.lastro.models.Fixtures.assertFails;
import static dev.lastro.models.Fixtures.dot;
import static dev.lastro.models.Fixtures.embed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.Fixtures;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.registry.Models;
import dev.lastro.models.tokens.EstimatingTokenizer;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltInModelsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Models MODELS = new Models(Map.of(), Fixtures.NO_CACHE, CircuitBreakerRegistry.ofDefaults());

    private final EmbeddingModel minilm = MODELS.embedding("minilm");

    @AfterAll
    static void close() {
        MODELS.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"minilm", "bge-small"})
    void aQuestionIsNearestToThePassageThatAnswersIt(String name) {
        EmbeddingModel model = MODELS.embedding(name);
        List<float[]> passages = embed(model, "Penguins live in Antarctica.", "Refunds take five days.")
                .vectors();
        float[] query = model.embedQuery("When do I get my money back?", PATIENCE)
                .vectors()
                .getFirst();

        assertThat(query).hasSize(384);
        assertThat(dot(query, query)).isCloseTo(1, within(1e-5));
        assertThat(dot(query, passages.get(1))).isGreaterThan(dot(query, passages.get(0)) + 0.2);
        assertThat(model.knows("english")).isTrue();
        assertThat(model.knows("portuguese")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"minilm,254", "bge-small,510"})
    void aFullWindowIsReadToItsLastWordAndOneMoreIsRejected(String name, int window) {
        EmbeddingModel model = MODELS.embedding(name);
        String filler = "word ".repeat(window - 1);
        Embeddings full = embed(model, filler + "cat", filler + "dog");

        assertThat(model.window()).isEqualTo(window);
        assertThat(full.tokens()).isEqualTo(2L * window);
        assertThat(full.vectors().get(0)).isNotEqualTo(full.vectors().get(1));
        assertFails(Kind.REJECTED, () -> embed(model, "fine", filler + "one more"));
    }

    @Test
    void aVectorDoesNotDependOnWhatIsEmbeddedBesideIt() {
        assertThat(embed(minilm, "Something else.", "Sim.", "And more.")
                        .vectors()
                        .get(1))
                .isEqualTo(embed(minilm, "Sim.").vectors().getFirst());
    }

    @Test
    void aQueryGetsItsPrefixAndIsCutToTheWindow() {
        EmbeddingModel bge = MODELS.embedding("bge-small");
        String prefixed = "Represent this sentence for searching relevant passages: refunds";

        assertThat(bge.embedQuery("refunds", PATIENCE).vectors().getFirst())
                .isEqualTo(embed(bge, prefixed).vectors().getFirst());
        assertThat(minilm.embedQuery("word 😀 ".repeat(1_000), PATIENCE).tokens())
                .isEqualTo(minilm.window());
    }

    @Test
    void theNameOfASpecialTokenIsOrdinaryText() {
        assertThat(embed(minilm, "a [SEP] b").vectors().getFirst())
                .isEqualTo(embed(minilm, "a [ sep ] b").vectors().getFirst());
    }

    @Test
    void theIdentityIsTheOneThatStoredVectorsWereMadeUnder() {
        assertThat(minilm.identity()).isEqualTo("onnx:9be21ce7cb2f63c78bed396d162077b2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Refunds are paid within five working days.",
                "A devolução não é possível após 30 dias, salvo exceções.",
                "ERR-4012: x[0] = {y: 0x7fAb};",
                "返品ポリシー 반품 정책 политика возврата"
            })
    void theEstimateForUnknownTokenizersIsNoLowerThanARealCount(String text) {
        assertThat(new EstimatingTokenizer().count(text)).isGreaterThanOrEqualTo(minilm.countTokens(text));
    }
}
