package dev.lastro.server.api.write;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.runtime.job.Scheduler;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Looks up the receipts that all waiting requests want in one statement. It polls because NOTIFY would make every
 * worker's commit take one global lock.
 */
@Component
class ReceiptWatcher implements SmartLifecycle {

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);
    private static final Duration IDLE_CHECK = Duration.ofMillis(200);

    /** A request is looked for again after this part of the time that it has waited, so a quick write is not kept by a slow one's pauses. */
    private static final int PAUSES_IN_A_WAIT = 8;

    private static final class Waiter {
        final Set<UUID> missing = ConcurrentHashMap.newKeySet();
        final Map<UUID, StoredReceipt> found = new ConcurrentHashMap<>();
        final CountDownLatch done = new CountDownLatch(1);
        final long since = System.nanoTime();
        long dueAt = since;

        void postpone(long now) {
            dueAt = now
                    + Math.clamp((now - since) / PAUSES_IN_A_WAIT, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos());
        }
    }

    private final Receipts receipts;
    private final DatabaseHealth database;
    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
    private final Semaphore arrivals = new Semaphore(0);
    private final Scheduler scheduler = new Scheduler();
    private volatile boolean running;

    ReceiptWatcher(Receipts receipts, DatabaseHealth database) {
        this.receipts = receipts;
        this.database = database;
    }

    /** The receipts that exist once all do, or when the time is up. */
    Map<UUID, StoredReceipt> await(Collection<UUID> writeIds, Duration wait) {
        Waiter waiter = new Waiter();
        waiter.missing.addAll(writeIds);
        waiters.add(waiter);
        arrivals.release();
        try {
            boolean complete =
                    writeIds.isEmpty() || !running || waiter.done.await(wait.toNanos(), TimeUnit.NANOSECONDS);
            return complete ? waiter.found : Map.copyOf(waiter.found);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Map.of();
        } finally {
            waiters.remove(waiter);
        }
    }

    private Duration poll() {
        if (waiters.isEmpty()) {
            idle();
            return Duration.ZERO;
        }
        if (!database.isUp()) {
            return LONGEST_PAUSE;
        }
        long began = System.nanoTime();
        List<Waiter> due =
                waiters.stream().filter(waiter -> began - waiter.dueAt >= 0).toList();
        if (!due.isEmpty()) {
            List<StoredReceipt> found = receipts.find(
                    due.stream().flatMap(waiter -> waiter.missing.stream()).toList());
            for (Waiter waiter : due) {
                deliver(found, waiter);
                waiter.postpone(began);
            }
        }
        // Resting as long as it worked, it takes half of one connection at most.
        return Duration.ofNanos(
                Math.clamp(System.nanoTime() - began, SHORTEST_PAUSE.toNanos(), LONGEST_PAUSE.toNanos()));
    }

    private static void deliver(List<StoredReceipt> found, Waiter waiter) {
        for (StoredReceipt receipt : found) {
            UUID writeId = requireNonNull(receipt.writeId());
            if (waiter.missing.remove(writeId)) {
                waiter.found.put(writeId, receipt);
            }
        }
        if (waiter.missing.isEmpty()) {
            waiter.done.countDown();
        }
    }

    private void idle() {
        try {
            if (arrivals.tryAcquire(IDLE_CHECK.toMillis(), TimeUnit.MILLISECONDS)) {
                arrivals.drainPermits();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void start() {
        running = true;
        scheduler.repeat("receipts", this::poll);
    }

    /** Ends the waits, with {@code queued}, before the web server's own drain would cut them off. */
    @Override
    public void stop() {
        running = false;
        waiters.forEach(waiter -> waiter.done.countDown());
        scheduler.stop(Duration.ofSeconds(1));
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
