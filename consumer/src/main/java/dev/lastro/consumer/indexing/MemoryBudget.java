package dev.lastro.consumer.indexing;

import dev.lastro.consumer.failure.FailureException;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Shares some bytes of heap among the documents in hand. A document's need shows only as it is read, so a reservation
 * can grow. The oldest one never waits, so that reservations cannot deadlock and any document gets its turn: the budget
 * is exceeded by one document at most.
 */
final class MemoryBudget {

    private final long capacity;
    private final Lock lock = new ReentrantLock();
    private final Condition released = lock.newCondition();
    private final SequencedSet<Reservation> open = new LinkedHashSet<>();
    private long used;

    MemoryBudget(long capacity) {
        this.capacity = capacity;
    }

    /** An empty reservation. It joins the line when it first asks for something. */
    Reservation reservation() {
        return new Reservation();
    }

    final class Reservation implements AutoCloseable {

        private long bytes;

        /** Waits until it can be this large. */
        void resize(long wanted) {
            lock.lock();
            try {
                if (wanted == 0) {
                    open.remove(this);
                } else {
                    open.add(this);
                }
                while (wanted > bytes && used - bytes + wanted > capacity && !equals(open.getFirst())) {
                    released.await();
                }
                used += wanted - bytes;
                bytes = wanted;
                released.signalAll();
            } catch (InterruptedException e) {
                throw FailureException.interrupted();
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void close() {
            resize(0);
        }
    }
}
