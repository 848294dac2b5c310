package dev.lastro.consumer.gate;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.models.Urgency;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Enforces a {@link SlowStart} limit, most urgent work first, and admits nothing while it is closed. */
public final class ConcurrencyLimiter {

    private static final Logger log = LoggerFactory.getLogger(ConcurrencyLimiter.class);

    /** The limit also rises with time alone, which signals nobody. */
    private static final long RECHECK_MILLIS = 50;

    private record Waiter(Urgency urgency, long arrival) {}

    private final String name;
    private final SlowStart slowStart;
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<Waiter> waiters =
            new PriorityQueue<>(Comparator.comparing(Waiter::urgency).thenComparingLong(Waiter::arrival));
    private long arrivals;
    private int inside;
    private int announcedLimit;
    private boolean open;

    /** It starts closed. */
    ConcurrencyLimiter(String name, SlowStart slowStart) {
        this.name = name;
        this.slowStart = slowStart;
    }

    /** Waits for a place. Empty if the gate is closed, or closes meanwhile. */
    public Optional<Permit> enter(Urgency urgency) {
        lock.lock();
        Waiter waiter = new Waiter(urgency, arrivals++);
        try {
            waiters.add(waiter);
            while (open && (!waiter.equals(waiters.peek()) || inside >= currentLimit())) {
                changed.await(RECHECK_MILLIS, TimeUnit.MILLISECONDS);
            }
            if (!open) {
                return Optional.empty();
            }
            inside++;
            return Optional.of(new Permit(announcedLimit));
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

        private Permit(int admittedAt) {
            this.admittedAt = admittedAt;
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
            change(() -> inside--);
        }
    }
}
