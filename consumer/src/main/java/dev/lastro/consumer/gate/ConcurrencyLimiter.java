package dev.lastro.consumer.gate;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.models.Urgency;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Enforces a {@link SlowStart} limit, most urgent work first and then that of the tenant with the fewest places, and admits nothing while it is closed. */
public final class ConcurrencyLimiter {

    private static final Logger log = LoggerFactory.getLogger(ConcurrencyLimiter.class);

    /** The limit also rises with time alone, which signals nobody. */
    private static final long RECHECK_MILLIS = 50;

    private record Waiter(Urgency urgency, String tenant, long arrival) {}

    private final String name;
    private final SlowStart slowStart;
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final List<Waiter> waiters = new ArrayList<>();

    /** The tenant in each place that is taken. */
    private final List<String> inside = new ArrayList<>();

    private long arrivals;

    private int announcedLimit;
    private boolean open;

    /** It starts closed. */
    ConcurrencyLimiter(String name, SlowStart slowStart) {
        this.name = name;
        this.slowStart = slowStart;
    }

    /** For work whose tenant is not known yet. */
    public Optional<Permit> enter(Urgency urgency) {
        return enter(urgency, "");
    }

    /** Waits for a place. Empty if the gate is closed, or closes meanwhile. */
    Optional<Permit> enter(Urgency urgency, String tenant) {
        lock.lock();
        Waiter waiter = new Waiter(urgency, tenant, arrivals++);
        try {
            waiters.add(waiter);
            while (open && (inside.size() >= currentLimit() || !waiter.equals(first()))) {
                changed.await(RECHECK_MILLIS, TimeUnit.MILLISECONDS);
            }
            if (!open) {
                return Optional.empty();
            }
            inside.add(tenant);
            return Optional.of(new Permit(announcedLimit, tenant));
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        } finally {
            waiters.remove(waiter);
            changed.signalAll();
            lock.unlock();
        }
    }

    /** How much work it admits at once now; 0 while it is closed. */
    public int limit() {
        lock.lock();
        try {
            return open ? currentLimit() : 0;
        } finally {
            lock.unlock();
        }
    }

    /** Starts the ramp over. */
    public void restart() {
        change(slowStart::restart);
    }

    void stepBack() {
        change(slowStart::stepBack);
    }

    void open() {
        change(() -> {
            open = true;
            slowStart.restart();
        });
    }

    void close() {
        change(() -> {
            open = false;
            announcedLimit = 0;
        });
    }

    private Waiter first() {
        return Collections.min(
                waiters,
                Comparator.comparing(Waiter::urgency)
                        .thenComparingInt(waiter -> Collections.frequency(inside, waiter.tenant()))
                        .thenComparingLong(Waiter::arrival));
    }

    private int currentLimit() {
        int limit = slowStart.limit();
        if (limit != announcedLimit) {
            announcedLimit = limit;
            log.info("Slow start: {} admits {} at once", name, limit);
        }
        return limit;
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** A place inside the gate. */
    public final class Permit implements AutoCloseable {

        private final int admittedAt;

        private final String tenant;

        private Permit(int admittedAt, String tenant) {
            this.admittedAt = admittedAt;
            this.tenant = tenant;
        }

        public void succeeded() {
            change(() -> slowStart.succeeded(admittedAt));
        }

        /** The work failed while its dependency was up, perhaps because of this very concurrency. */
        public void failed() {
            stepBack();
        }

        @Override
        public void close() {
            change(() -> inside.remove(tenant));
        }
    }
}
