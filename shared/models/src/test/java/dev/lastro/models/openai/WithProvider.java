package dev.lastro.models.openai;

import static org.awaitility.Awaitility.await;

import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Fixtures;
import dev.lastro.models.ModelSpec;
import dev.lastro.testing.provider.MockProvider;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;

/** A provider for each test, and a clock that moves only when the test moves it. */
abstract class WithProvider {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    final MockProvider provider = MockProvider.start();
    final CircuitBreakerRegistry breakers = CircuitBreakerRegistry.ofDefaults();
    private final List<EmbeddingModel> models = new ArrayList<>();
    private volatile Instant now = Instant.EPOCH;

    @AfterEach
    void close() {
        models.forEach(EmbeddingModel::close);
        provider.close();
    }

    EmbeddingModel model(String... more) {
        List<String> lines = new ArrayList<>(List.of("type=openai-embedding", "url=" + provider.url(), "model=theirs"));
        lines.addAll(List.of(more));
        models.add(new OpenAiEmbedding(
                "mine", (ModelSpec.RemoteEmbedder) Fixtures.settings(lines).parse("mine"), breakers, () -> now));
        return models.getLast();
    }

    synchronized void advance(Duration time) {
        now = now.plus(time);
    }

    List<Integer> batchSizes() {
        return provider.calls().stream().map(call -> call.inputs().size()).toList();
    }

    /** Distinct texts of two words each. */
    static String[] texts(int count) {
        return IntStream.range(10, 10 + count)
                .mapToObj(number -> "text " + number)
                .toArray(String[]::new);
    }

    static ConditionFactory eventually() {
        return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20));
    }
}
