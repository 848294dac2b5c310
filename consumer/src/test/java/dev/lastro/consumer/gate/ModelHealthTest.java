package dev.lastro.consumer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.models.ModelException;
import dev.lastro.models.hub.HubSettings;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.models.registry.Models;
import dev.lastro.protocol.FullJitter;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelHealthTest {

    private static final Duration SECOND = Duration.ofSeconds(1);

    @ParameterizedTest
    @CsvSource({"BUSY, 1", "UNREACHABLE, 0"})
    void anOutageClosesTheGateAndAFullBulkheadDoesNot(ModelException.Kind kind, int limit) {
        ConcurrencyLimiter gate = new ConcurrencyLimiter("a test", new SlowStart(4, SECOND, () -> Instant.EPOCH));
        ModelHealth health = new ModelHealth(
                new RateLimitedModel(
                        "minilm",
                        new Models(
                                Map.of(),
                                new ModelCache(new HubSettings("http://127.0.0.1:1", "target/no-models", "")),
                                CircuitBreakerRegistry.ofDefaults()),
                        1,
                        null),
                gate,
                new FullJitter(SECOND, SECOND, new SplittableRandom(1)));
        gate.open();

        assertThat(health.close(new ModelException("minilm", kind, "the reason")))
                .hasMessageContaining("the reason");

        assertThat(gate.limit()).isEqualTo(limit);
        assertThat(health.report().reason() == null).isEqualTo(limit > 0);
    }
}
