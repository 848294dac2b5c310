package dev.lastro.runtime.health;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The process's circuit breakers, one for each dependency, with their metrics. */
public final class Breakers {

    private final CircuitBreakerRegistry registry = CircuitBreakerRegistry.ofDefaults();
    private final MeterRegistry meters;

    public Breakers(MeterRegistry meters) {
        this.meters = meters;
        registry.getEventPublisher().onEntryAdded(added -> measure(added.getAddedEntry()));
        prevented(DatabaseHealth.NAME);
    }

    public CircuitBreakerRegistry registry() {
        return registry;
    }

    /** {@code closed}, {@code open} or {@code half_open}, by dependency. */
    public Map<String, String> states() {
        Map<String, String> states = new TreeMap<>();
        registry.getAllCircuitBreakers()
                .forEach(breaker ->
                        states.put(breaker.getName(), breaker.getState().name().toLowerCase(Locale.ROOT)));
        return states;
    }

    /** Counts the calls that were not made because the dependency is known to be down. */
    public Counter prevented(String dependency) {
        return meters.counter("lastro.breaker.prevented.calls", "dependency", dependency);
    }

    private void measure(CircuitBreaker breaker) {
        Counter prevented = prevented(breaker.getName());
        breaker.getEventPublisher().onCallNotPermitted(event -> prevented.increment());
        Gauge.builder("lastro.breaker.open", breaker, it -> it.getState() == CircuitBreaker.State.CLOSED ? 0 : 1)
                .tag("dependency", breaker.getName())
                .register(meters);
    }
}
