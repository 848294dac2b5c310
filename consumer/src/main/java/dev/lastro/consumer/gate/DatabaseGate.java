package dev.lastro.consumer.gate;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import dev.lastro.protocol.FullJitter;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.runtime.health.DatabaseHealth;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.core.IntervalFunction;
import io.micrometer.core.instrument.Counter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The worker's own gate: every call to PostgreSQL goes through it, and each lane ramps up behind it. */
@Component
public class DatabaseGate {

    private static final Logger log = LoggerFactory.getLogger(DatabaseGate.class);
    private static final Duration WHILE_OPEN = Duration.ofMillis(100);
    private static final Duration FIRST_PROBE = Duration.ofMillis(500);
    private static final Duration SLOWEST_PROBE = Duration.ofSeconds(5);
    private static final Duration FIRST_RETRY_OF_REFUSAL = Duration.ofSeconds(1);
    private static final Duration SLOWEST_RETRY_OF_REFUSAL = Duration.ofSeconds(20);

    /** A server with a full disk passes every probe, so only this long at work shows that a refusal is over. */
    private static final Duration PROVEN_AFTER = Duration.ofSeconds(5);

    /** Spaces out the calls to a server that keeps failing, and lets one probe through at a time. */
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .failureRateThreshold(60)
            .slidingWindowSize(20)
            .minimumNumberOfCalls(10)
            .permittedNumberOfCallsInHalfOpenState(1)
            .waitIntervalFunctionInOpenState(
                    IntervalFunction.ofExponentialBackoff(Duration.ofSeconds(1), 2, SLOWEST_PROBE))
            .recordException(Outages::isDatabaseFailure)
            .build();

    private final Database database;
    private final DatabaseHealth health;
    private final Clock clock;
    private final CircuitBreaker breaker;
    private final Counter prevented;
    private final FullJitter jitter;
    private final FullJitter refusalJitter;
    private final Map<Lane, ConcurrencyLimiter> lanes = new EnumMap<>(Lane.class);
    private volatile boolean open;
    private volatile Instant since;
    private volatile @Nullable String refusal;
    private volatile Instant notBefore = Instant.MIN;
    private int refusals;
    private int failedProbes;

    DatabaseGate(
            Database database,
            DatabaseHealth health,
            Breakers breakers,
            WorkerSettings settings,
            Clock clock,
            RandomGenerator random) {
        this.database = database;
        this.health = health;
        this.clock = clock;
        this.breaker = breakers.registry().circuitBreaker(DatabaseHealth.NAME, BREAKER);
        this.prevented = breakers.prevented(DatabaseHealth.NAME);
        this.jitter = new FullJitter(FIRST_PROBE, SLOWEST_PROBE, random);
        this.refusalJitter = new FullJitter(FIRST_RETRY_OF_REFUSAL, SLOWEST_RETRY_OF_REFUSAL, random);
        this.since = clock.instant();
        for (Lane lane : settings.lanes()) {
            SlowStart slowStart = new SlowStart(settings.share(lane).concurrency(), settings.slowStartStep(), clock);
            lanes.put(lane, new ConcurrencyLimiter("the " + lane.routingKey() + " lane", slowStart));
        }
    }

    public ConcurrencyLimiter of(Lane lane) {
        return requireNonNull(lanes.get(lane));
    }

    public boolean isOpen() {
        return open;
    }

    /** Why PostgreSQL takes no writes although it answers; empty if it takes them. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** How long it has been open, or closed. */
    public Duration unchangedFor() {
        return Duration.between(since, clock.instant());
    }

    /** Throws a {@link FailureException} for any failure of the database, and closes the gate if it is an outage. */
    public <T> T call(Supplier<T> work) {
        if (!open) {
            prevented.increment();
            throw paused();
        }
        try {
            return breaker.executeSupplier(work);
        } catch (CallNotPermittedException e) {
            throw close("most recent calls have failed");
        } catch (RuntimeException e) {
            if (!Outages.isDatabaseFailure(e)) {
                throw e;
            }
            // Statements are small whatever the document, so a timeout is a stalled server even if it answers a probe.
            if (Outages.isOutage(e) || Outages.isTimeout(e) || !answers()) {
                throw close(e);
            }
            // It is being dropped, which waits for other transactions, and no write is to blame.
            if (Outages.isVectorIndexDamage(e)) {
                throw new FailureException(new Failure.Paused("A damaged vector index is being dropped"));
            }
            // A server that is up and yet fails a statement may have been given too much too soon.
            lanes.values().forEach(ConcurrencyLimiter::stepBack);
            throw new FailureException(
                    new Failure.Transient(Failure.Stage.COMMIT, "database_error", Outages.describe(e)));
        }
    }

    public void run(Runnable work) {
        call(() -> {
            work.run();
            return true;
        });
    }

    /** The pass that opens the gate again. The jitter keeps a fleet from returning all at once. */
    public Duration probe() {
        if (open && unchangedFor().compareTo(PROVEN_AFTER) > 0) {
            forgetRefusal();
        }
        if (open || !health.isMigrated() || clock.instant().isBefore(notBefore)) {
            return WHILE_OPEN;
        }
        if (!answers()) {
            return jitter.after(++failedProbes);
        }
        failedProbes = 0;
        reopen();
        return WHILE_OPEN;
    }

    private boolean answers() {
        try {
            breaker.executeRunnable(database::ping);
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }

    private synchronized FailureException close(RuntimeException failure) {
        if (open && Outages.refusal(failure).isPresent()) {
            refusal = Outages.describe(failure);
            notBefore = clock.instant().plus(FIRST_RETRY_OF_REFUSAL).plus(refusalJitter.after(++refusals));
        }
        return close(Outages.describe(failure));
    }

    private synchronized void forgetRefusal() {
        if (open) {
            refusal = null;
            refusals = 0;
        }
    }

    private synchronized void reopen() {
        since = clock.instant();
        open = true;
        lanes.values().forEach(ConcurrencyLimiter::open);
    }

    private synchronized FailureException close(String reason) {
        if (open) {
            log.warn("Holding all work until PostgreSQL is back: {}", reason);
            since = clock.instant();
            open = false;
            lanes.values().forEach(ConcurrencyLimiter::close);
        }
        return paused();
    }

    private static FailureException paused() {
        return new FailureException(new Failure.Paused("PostgreSQL is unavailable"));
    }
}
