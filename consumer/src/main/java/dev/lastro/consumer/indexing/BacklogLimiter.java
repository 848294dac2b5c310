package dev.lastro.consumer.indexing;

import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.limits.SaturationLimit;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Keeps a backlog from crowding the processors. A turn at the threads is not enough: a quiet tenant's batch would still
 * share the processors with a dozen large ones. The wait for a model is outside it, so the calls in flight stay as many.
 */
@Component
public class BacklogLimiter {

    private static final Duration GIVES_WAY_FOR = Duration.ofMillis(250);

    private final Lock lock = new ReentrantLock(/* fair= */ true);
    private final Condition left = lock.newCondition();
    private final SaturationLimit limit;
    private final int fullBatch;
    private final Clock clock;
    private int running;
    private volatile Instant givesWayUntil = Instant.MIN;

    BacklogLimiter(WorkerSettings settings, Clock clock) {
        WorkerSettings.Share bulk = settings.share(Lane.BULK);
        this.limit = SaturationLimit.upTo(Math.max(1, bulk.concurrency()), clock);
        this.fullBatch = bulk.batchSize();
        this.clock = clock;
    }

    /** For a moment, backlogs get only the processor time that other work leaves unused. */
    public void giveWay() {
        givesWayUntil = clock.instant().plus(GIVES_WAY_FOR);
    }

    /** Runs one step of a batch: in its turn if the batch is part of a backlog, and otherwise at once. */
    <T> T run(List<Indexer.Job> batch, Urgency urgency, Supplier<T> step) {
        if (urgency == Urgency.LIVE || !isBacklog(batch)) {
            return step.get();
        }
        enter();
        try {
            return step.get();
        } finally {
            leave();
        }
    }

    /** Several writes that had to wait in the table, or as many of one tenant's as a batch takes. A delete never waits. */
    private boolean isBacklog(List<Indexer.Job> batch) {
        Indexer.Job first = batch.getFirst();
        String tenant = first.fingerprinted().key().tenant();
        return !first.fingerprinted().isDelete()
                && ((first.letterId() != null && batch.size() > 1)
                        || (batch.size() >= fullBatch
                                && batch.stream()
                                        .allMatch(job -> job.fingerprinted()
                                                .key()
                                                .tenant()
                                                .equals(tenant))));
    }

    private void enter() {
        lock.lock();
        try {
            while (running >= (clock.instant().isBefore(givesWayUntil) ? limit.spare() : limit.getAsInt())) {
                left.awaitNanos(SaturationLimit.STEP.toNanos());
            }
            running++;
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        } finally {
            lock.unlock();
        }
    }

    private void leave() {
        lock.lock();
        try {
            running--;
            left.signal();
        } finally {
            lock.unlock();
        }
    }
}
