package dev.lastro.models.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.models.Admission;
import dev.lastro.models.Fixtures;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Reranker;
import dev.lastro.models.Urgency;
import dev.lastro.models.hub.HubSettings;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.models.registry.Models;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Small models from huggingface.co, against what sentence-transformers 6.3 gives for the same texts. */
class RealModelsTest {

    private static final List<String> TEXTS = List.of(
            "Refunds take five business days.",
            "A bicycle has a warranty of two years, which does not cover its tyres. ".repeat(12));

    private static final ModelCache CACHE = new ModelCache(new HubSettings(
            System.getenv().getOrDefault("HF_ENDPOINT", "https://huggingface.co"),
            Path.of(System.getProperty("user.home"), ".cache", "lastro", "models")
                    .toString(),
            ""));

    /** The second text is longer than ModernBERT's local attention reaches. */
    @Test
    void modernBertGivesTheSameVectorsAndInEightBitsNearlyTheSame() {
        try (Models models = pulled(
                "type=onnx",
                "hub=ibm-granite/granite-embedding-small-english-r2",
                "revision=2ab6fa8ea2d674564defd37171ae19079b864b33")) {
            pull(models, "granite-english");

            List<float[]> exact = models.embedding("mine")
                    .embedPassages(TEXTS, Urgency.BULK, Admission.OPEN)
                    .vectors();
            List<float[]> quantised = models.embedding("granite-english")
                    .embedPassages(TEXTS, Urgency.BULK, Admission.OPEN)
                    .vectors();

            assertThat(Arrays.copyOf(exact.get(0), 4))
                    .containsExactly(new float[] {0.02604f, -0.00489f, -0.0244f, 0.04594f}, within(1e-4f));
            assertThat(Arrays.copyOf(exact.get(1), 4))
                    .containsExactly(new float[] {0.03087f, -0.06215f, -0.01765f, 0.00822f}, within(1e-4f));
            assertThat(Fixtures.dot(exact.get(1), quantised.get(1))).isGreaterThan(0.97);
            assertThat(models.embedding("mine").identity())
                    .isNotEqualTo(models.embedding("granite-english").identity());
        }
    }

    @Test
    void aBertCrossEncoderGivesTheSameScoresAndCutsWhatItCannotRead() {
        try (Models models = pulled(
                "type=onnx-rerank",
                "hub=cross-encoder/ms-marco-MiniLM-L6-v2",
                "revision=233902d25c440f23af6f7d6e94d2946bac0bee0a")) {
            Reranker reranker = models.reranker("mine");

            assertThat(reranker.scores("How long does a refund take?", TEXTS, Duration.ofMinutes(1)))
                    .containsExactly(new double[] {8.894918, -8.274208}, within(1e-3));
            assertThat(reranker.scores("refund ".repeat(2_000), List.of("tyre ".repeat(2_000)), Duration.ofMinutes(1)))
                    .hasSize(1);
        }
    }

    private static Models pulled(String... settings) {
        Models models = new Models(
                Map.of("mine", Fixtures.settings(List.of(settings))), CACHE, CircuitBreakerRegistry.ofDefaults());
        pull(models, "mine");
        return models;
    }

    private static void pull(Models models, String name) {
        CACHE.pull(name, (ModelSpec.Source.Hub) ((ModelSpec.Local) models.spec(name)).source(), (bytes, total) -> {});
    }
}
