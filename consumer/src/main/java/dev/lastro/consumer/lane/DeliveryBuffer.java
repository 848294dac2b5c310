package dev.lastro.consumer.lane;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.limits.FairShare;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The deliveries that this worker holds. A thread takes whatever is waiting, so batches are full under a backlog and
 * single when the lane is quiet, without a timer. A document is in one thread's hands at a time, across both lanes, so a
 * burst of duplicates is embedded once. Deletes are taken apart, and wait for nothing.
 */
@Component
public class DeliveryBuffer {

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<Delivery> waiting = new ArrayDeque<>();
    private final Set<List<Delivery>> inHand = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Supplier<FairShare> shares;

    DeliveryBuffer(Supplier<FairShare> shares) {
        this.shares = shares;
    }

    public void addAll(List<Delivery> deliveries) {
        change(() -> waiting.addAll(deliveries));
    }

    /** All that the lane holds, waiting or in hand. */
    public List<Delivery> held(Lane lane) {
        lock.lock();
        try {
            waiting.removeIf(Delivery::isOver);
            return Stream.concat(inHand.stream().flatMap(List::stream), waiting.stream())
                    .filter(delivery -> delivery.lane() == lane)
                    .toList();
        } finally {
            lock.unlock();
        }
    }

    /** Whether a message from the lane's queue that arrived before this time has still not been started on. */
    boolean hasWaitedSince(Lane lane, Instant time) {
        lock.lock();
        try {
            return waiting.stream()
                    .anyMatch(delivery -> delivery.lane() == lane
                            && delivery.isFromBroker()
                            && delivery.receivedAt().isBefore(time));
        } finally {
            lock.unlock();
        }
    }

    /** Takes in hand what the policy chooses, as soon as that is anything. Empty if nothing turns up in time. */
    List<Delivery> take(Lane lane, Duration timeout, Function<BatchPolicy, List<Delivery>> choice) {
        lock.lock();
        try {
            long nanos = timeout.toNanos();
            List<Delivery> batch = choose(lane, choice);
            while (batch.isEmpty() && nanos > 0) {
                nanos = changed.awaitNanos(nanos);
                batch = choose(lane, choice);
            }
            hold(batch);
            return batch;
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        } finally {
            lock.unlock();
        }
    }

    /** Ends work on a batch. Whatever is not settled goes back to the front, in its order. */
    void finish(List<Delivery> batch) {
        change(() -> {
            inHand.remove(batch);
            batch.reversed().stream().filter(delivery -> !delivery.isOver()).forEach(waiting::addFirst);
        });
    }

    /** Lets go of what no thread has started on. The broker, or the table, still has all of it. */
    void evict(Lane lane) {
        change(() -> waiting.removeIf(delivery -> delivery.lane() == lane));
    }

    private List<Delivery> choose(Lane lane, Function<BatchPolicy, List<Delivery>> choice) {
        waiting.removeIf(Delivery::isOver);
        return choice.apply(new BatchPolicy(lane, waiting, inHand, shares.get()));
    }

    private void hold(List<Delivery> batch) {
        if (batch.isEmpty()) {
            return;
        }
        inHand.add(batch);
        waiting.removeAll(Set.copyOf(batch));
        Map<@Nullable DocumentKey, Delivery> chosen = new HashMap<>();
        batch.forEach(delivery -> chosen.put(delivery.envelope().key(), delivery));
        for (Delivery left : waiting) {
            Delivery other = chosen.get(left.envelope().key());
            if (other != null && other.overtakes(left)) {
                left.markPassedOver();
            }
        }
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
}
