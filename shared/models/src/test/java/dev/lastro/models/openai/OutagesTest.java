package dev.lastro.models.openai;

import static dev.lastro.models.Fixtures.assertFails;
import static dev.lastro.models.Fixtures.embed;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.MalformedReply;
import dev.lastro.testing.provider.ProviderFault;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutagesTest extends WithProvider {
    @Test
    void aStoppedProviderIsUnreachableUntilItIsBack() {
        EmbeddingModel model = model();
        provider.stop();
        assertFails(Kind.UNREACHABLE, () -> embed(model, "one"));

        provider.restart();
        assertThat(embed(model, "one").vectors()).hasSize(1);
    }

    @Test
    void aConnectionThatBreaksInTheBodyIsAServerError() {
        provider.mangle(MalformedReply.BROKEN_BODY);

        assertFails(Kind.SERVER_ERROR, () -> embed(model(), "one"));
    }

    @Test
    void theTimeoutCoversTheBodyAndAQuerysOwnCanBeShorter() {
        provider.mangle(MalformedReply.STALLED_BODY);
        assertFails(Kind.TIMEOUT, () -> embed(model("timeout=300ms"), "one"));

        provider.delay(Duration.ofHours(1));
        assertThat(assertFails(Kind.TIMEOUT, () -> model().embedQuery("one", Duration.ofMillis(50))))
                .hasMessageContaining("50 ms");
    }

    @Test
    void nothingIsSentUntilRetryAfterHasPassed() {
        EmbeddingModel model = model();
        provider.failAll(ProviderFault.rateLimited(Duration.ofMinutes(2)));
        assertThat(assertFails(Kind.RATE_LIMITED, () -> embed(model, "one")).retryAfter())
                .contains(Duration.ofMinutes(2));
        provider.heal();

        advance(Duration.ofSeconds(119));
        assertFails(Kind.RATE_LIMITED, () -> embed(model, "one"));
        assertThat(assertFails(Kind.RATE_LIMITED, () -> model.embedQuery("one", PATIENCE))
                        .retryAfter())
                .contains(Duration.ofSeconds(1));
        assertThat(provider.calls()).hasSize(1);

        advance(Duration.ofSeconds(1));
        assertThat(embed(model, "one").vectors()).hasSize(1);
    }

    @Test
    void aFullBulkheadRefusesPassagesAndLetsQueriesThrough() {
        EmbeddingModel model = model("max-concurrency=1");
        provider.hang();
        CompletableFuture<Embeddings> passage = inBackground(() -> embed(model, "one"));
        eventually().until(() -> provider.inFlight() == 1);

        assertFails(Kind.BUSY, () -> embed(model, "two"));
        CompletableFuture<Embeddings> query = inBackground(() -> model.embedQuery("three", PATIENCE));
        eventually().until(() -> provider.inFlight() == 2);
        provider.release();

        assertThat(CompletableFuture.allOf(passage, query)).succeedsWithin(PATIENCE);
        assertThat(provider.calls()).extracting(Call::inFlight).containsExactly(1, 2);
    }

    @Test
    void theBreakerOpensOnFailuresAndThenLetsOneProbeThrough() {
        EmbeddingModel model = model();
        CircuitBreaker breaker = breakers.find("mine").orElseThrow();
        IntStream.range(0, 4).forEach(call -> embed(model, "fine"));
        provider.failAll(ProviderFault.status(500));
        IntStream.range(0, 6).forEach(call -> assertFails(Kind.SERVER_ERROR, () -> embed(model, "one")));
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);

        provider.heal();
        provider.hang();
        CompletableFuture<Embeddings> probe = inBackground(() ->
                eventually().ignoreException(ModelException.class).until(() -> embed(model, "probe"), reply -> true));
        eventually().until(() -> provider.inFlight() == 1);
        assertFails(Kind.CIRCUIT_OPEN, () -> model.embedQuery("two", PATIENCE));
        provider.release();

        assertThat(probe).succeedsWithin(PATIENCE);
        assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.CLOSED);
        assertThat(provider.calls()).hasSize(11);
        assertThat(List.of(1, 2, 3, 9))
                .map(opening -> breaker.getCircuitBreakerConfig()
                        .getWaitIntervalFunctionInOpenState()
                        .apply(opening))
                .containsExactly(1_000L, 2_000L, 4_000L, 30_000L);
    }

    @Test
    void rejectionsAndRateLimitsDoNotCountAgainstTheProvider() {
        EmbeddingModel model = model();
        provider.failInputsContaining("bad", ProviderFault.status(400));
        provider.failInputsContaining("fast", ProviderFault.status(429));

        for (int call = 0; call < 12; call++) {
            assertFails(Kind.REJECTED, () -> embed(model, "bad"));
            assertFails(Kind.RATE_LIMITED, () -> embed(model, "fast"));
        }

        assertThat(breakers.find("mine").orElseThrow().getMetrics().getNumberOfBufferedCalls())
                .isZero();
    }

    @Test
    void closingEndsTheCallsInFlightAndRefusesNewOnes() {
        EmbeddingModel model = model();
        provider.hang();
        CompletableFuture<ModelException> call = inBackground(() -> assertFails(Kind.BUSY, () -> embed(model, "one")));
        eventually().until(() -> provider.inFlight() == 1);

        model.close();

        assertThat(call).succeedsWithin(PATIENCE);
        assertFails(Kind.BUSY, () -> embed(model, "two"));
    }

    private static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
        return supplyAsync(call, Thread::startVirtualThread);
    }
}
