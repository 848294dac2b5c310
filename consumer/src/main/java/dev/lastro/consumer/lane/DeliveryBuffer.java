package dev.lastro.consumer.lane;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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

    /** Keeps one commit short, and a large document from failing or delaying others. */
    private static final int BATCH_BYTES = 256 * 1024;

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<Delivery> waiting = new ArrayDeque<>();
    private final Set<Delivery> taken = new HashSet<>();

    public void add(Delivery delivery) {
        change(() -> waiting.add(delivery));
    }

    /** All that the lane holds, waiting or in hand. */
    public List<Delivery> held(Lane lane) {
        lock.lock();
        try {
            waiting.removeIf(Delivery::isOver);
            return Stream.concat(taken.stream(), waiting.stream())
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
                            && delivery.origin() instanceof Origin.Broker
                            && delivery.receivedAt().isBefore(time));
        } finally {
            lock.unlock();
        }
    }

    /** The lane's next batch: writes to distinct documents of one collection. Empty if none turns up in time. */
    List<Delivery> take(Lane lane, int most, Duration patience) {
        return firstBatch(patience, () -> select(lane, most, any -> true));
    }

    /** Deletes of distinct documents of one collection, whoever is working on those. Empty if none turns up in time. */
    List<Delivery> takeDeletes(Lane lane, int most, Duration patience) {
        return firstBatch(patience, () -> {
            Set<@Nullable DocumentKey> chosen = new HashSet<>();
            return extract(
                    most,
                    (delivery, batch) -> delivery.lane() == lane
                            && delivery.isDelete()
                            && fits(delivery, batch)
                            && chosen.add(delivery.envelope().key()));
        });
    }

    private List<Delivery> firstBatch(Duration patience, Supplier<List<Delivery>> selection) {
        lock.lock();
        try {
            long nanos = patience.toNanos();
            List<Delivery> batch = selection.get();
            while (batch.isEmpty() && nanos > 0) {
                nanos = changed.awaitNanos(nanos);
                batch = selection.get();
            }
            return batch;
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        } finally {
            lock.unlock();
        }
    }

    /** A batch for a collection that the lane's threads are not busy with. */
    List<Delivery> takeUnrelated(Lane lane, int most) {
        return firstBatch(Duration.ZERO, () -> {
            Set<String> busy = busyCollections(lane);
            return busy.isEmpty() ? List.of() : select(lane, most, delivery -> !isFor(busy, delivery));
        });
    }

    /** The upserts from the lane's queue that wait for what its threads are busy with. */
    List<Delivery> takeBlocked(Lane lane) {
        return firstBatch(Duration.ZERO, () -> {
            Set<String> busy = busyCollections(lane);
            return extract(
                    Integer.MAX_VALUE,
                    (delivery, batch) -> delivery.lane() == lane
                            && delivery.origin() instanceof Origin.Broker
                            && !delivery.isDelete()
                            && isFor(busy, delivery));
        });
    }

    /** Ends work on a batch. Whatever is not settled goes back to the front, in its order. */
    void finish(List<Delivery> batch) {
        change(() -> {
            batch.forEach(taken::remove);
            batch.reversed().stream().filter(delivery -> !delivery.isOver()).forEach(waiting::addFirst);
        });
    }

    /** Lets go of what no thread has started on. The broker, or the table, still has all of it. */
    void evict(Lane lane) {
        change(() -> waiting.removeIf(delivery -> delivery.lane() == lane));
    }

    private Set<String> busyCollections(Lane lane) {
        return taken.stream()
                .filter(delivery -> delivery.lane() == lane && !delivery.isDelete())
                .flatMap(delivery -> Stream.ofNullable(delivery.claim()))
                .map(claim -> claim.key().collection())
                .collect(Collectors.toSet());
    }

    private static boolean isFor(Set<String> collections, Delivery delivery) {
        FingerprintedWrite claim = delivery.claim();
        return claim != null && collections.contains(claim.key().collection());
    }

    private List<Delivery> select(Lane lane, int most, Predicate<Delivery> wanted) {
        Set<@Nullable DocumentKey> busy = new HashSet<>();
        taken.forEach(delivery -> busy.add(delivery.envelope().key()));
        // A write that is passed over makes its document busy too, so that later ones do not overtake it.
        return extract(
                most,
                (delivery, batch) -> delivery.lane() == lane
                        && busy.add(delivery.envelope().key())
                        && !delivery.isDelete()
                        && wanted.test(delivery)
                        && fits(delivery, batch));
    }

    /** Takes in hand each waiting delivery that can join those taken before it. */
    private List<Delivery> extract(int most, BiPredicate<Delivery, List<Delivery>> joins) {
        waiting.removeIf(Delivery::isOver);
        List<Delivery> batch = new ArrayList<>();
        for (Iterator<Delivery> next = waiting.iterator(); next.hasNext() && batch.size() < most; ) {
            Delivery delivery = next.next();
            if (joins.test(delivery, batch)) {
                next.remove();
                batch.add(delivery);
            }
        }
        taken.addAll(batch);
        return batch;
    }

    private static boolean fits(Delivery delivery, List<Delivery> batch) {
        if (batch.isEmpty()) {
            return true;
        }
        FingerprintedWrite first = batch.getFirst().claim();
        FingerprintedWrite claim = delivery.claim();
        return first != null
                && claim != null
                && !isFile(first)
                && !isFile(claim)
                && first.key().collection().equals(claim.key().collection())
                && batch.stream().mapToLong(other -> other.body().length).sum() + delivery.body().length <= BATCH_BYTES;
    }

    /** A file goes alone: its size says little of its work, and one that hangs its parser must keep no other waiting. */
    private static boolean isFile(FingerprintedWrite claim) {
        Content content = claim.write().content();
        return content != null && content.isFile();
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
