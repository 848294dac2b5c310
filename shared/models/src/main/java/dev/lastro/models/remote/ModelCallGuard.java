package dev.lastro.models.remote;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/**
 * Stands before one remote model, and fails a call at once if the provider asked for a pause, the bulkhead is full or
 * the breaker is open. It never waits and never retries; those are the caller's decisions.
 */
public final class ModelCallGuard {
    /** These say nothing about the provider's health. */
    private static final Set<Kind> NOT_COUNTED = Set.of(Kind.REJECTED, Kind.RATE_LIMITED, Kind.BUSY);

    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowType(CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
            .slidingWindowSize(20)
            .minimumNumberOfCalls(10)
            .failureRateThreshold(60)
            .waitIntervalFunctionInOpenState(
                    IntervalFunction.ofExponentialBackoff(Duration.ofSeconds(1), 2, Duration.ofSeconds(30)))
            .permittedNumberOfCallsInHalfOpenState(1)
            // The request's timeout alone decides what is too slow.
            .slowCallDurationThreshold(Duration.ofDays(1))
            .ignoreException(failure -> failure instanceof ModelException e && NOT_COUNTED.contains(e.kind()))
            .writableStackTraceEnabled(false)
            .build();

    private final String model;
    private final InstantSource clock;
    private final CircuitBreaker breaker;
    private final Bulkhead indexing;
    private final Bulkhead interactive;
    private final AtomicReference<Instant> pausedUntil = new AtomicReference<>(Instant.MIN);

    public ModelCallGuard(String model, int concurrency, CircuitBreakerRegistry breakers, InstantSource clock) {
        this.model = model;
        this.clock = clock;
        this.breaker = breakers.circuitBreaker(model, BREAKER);
        BulkheadConfig bulkhead = BulkheadConfig.custom()
                .maxConcurrentCalls(concurrency)
                .maxWaitDuration(Duration.ZERO)
                .build();
        this.indexing = Bulkhead.of(model + "-indexing", bulkhead);
        this.interactive = Bulkhead.of(model + "-interactive", bulkhead);
    }

    public <T> T indexing(Supplier<T> call) {
        return through(indexing, call);
    }

    /** For a call that a person waits for. It has its own bulkhead, which indexing cannot fill. */
    public <T> T interactive(Supplier<T> call) {
        return through(interactive, call);
    }

    private <T> T through(Bulkhead bulkhead, Supplier<T> call) {
        requireNoPause();
        if (!bulkhead.tryAcquirePermission()) {
            throw new ModelException(model, Kind.BUSY, "max-concurrency requests are in flight already");
        }
        try {
            return breaker.executeSupplier(call);
        } catch (CallNotPermittedException e) {
            throw new ModelException(model, Kind.CIRCUIT_OPEN, "too many recent calls failed, so none is sent for now");
        } catch (ModelException e) {
            // Waiting does not help a request that is too large, and would stop its halves from being sent.
            if (e.kind() != Kind.REJECTED) {
                e.retryAfter().ifPresent(this::pauseFor);
            }
            throw e;
        } finally {
            bulkhead.onComplete();
        }
    }

    private void requireNoPause() {
        Instant now = clock.instant();
        Instant end = pausedUntil.get();
        if (now.isBefore(end)) {
            throw new ModelException(
                    model, Kind.RATE_LIMITED, "the provider asked for a pause", Duration.between(now, end));
        }
    }

    /** A shorter pause from a call that was already in flight does not cut a longer one short. */
    private void pauseFor(Duration pause) {
        pausedUntil.accumulateAndGet(
                clock.instant().plus(pause), BinaryOperator.maxBy(Comparator.<Instant>naturalOrder()));
    }
}
