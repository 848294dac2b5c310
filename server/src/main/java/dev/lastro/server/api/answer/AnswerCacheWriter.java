package dev.lastro.server.api.answer;

import dev.lastro.index.answer.AnswerLeases;
import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.database.Outages;
import dev.lastro.server.api.traces.CacheOutcome;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Stores new answers, and has only one process at a time pay for the same one. */
@Component
class AnswerCacheWriter {

    private static final Logger log = LoggerFactory.getLogger(AnswerCacheWriter.class);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
    private static final Duration LONGEST_WAIT_TO_SETTLE = Duration.ofSeconds(2);

    private final ExactCache exact;
    private final AnswerLeases leases;

    AnswerCacheWriter(ExactCache exact, AnswerLeases leases) {
        this.exact = exact;
        this.leases = leases;
    }

    /** Waits for another process that is writing the same answer, but for half the time at most: it may have died. */
    AnswerOutcome writeOnce(
            CachedAnswers.Entry entry, Evidence evidence, Deadline deadline, Supplier<AnswerOutcome> write) {
        String key = entry.key();
        Duration reserve = deadline.left().dividedBy(2);
        boolean held = false;
        try {
            while (!held && deadline.left().compareTo(reserve) > 0) {
                held = leases.take(key, deadline.left());
                // Also when the lease is ours, as its last holder may have stored the answer a moment ago.
                Optional<AnswerOutcome> stored = exact.find(key);
                if (stored.isPresent()) {
                    return settle(entry, evidence, held, deadline, stored.get());
                }
                Thread.sleep(held ? Duration.ZERO : BETWEEN_LOOKS);
            }
        } catch (DataAccessException e) {
            noteFailure(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        AnswerOutcome outcome = new AnswerOutcome.Degraded(Reason.MODEL_UNAVAILABLE);
        try {
            outcome = write.get();
            return outcome;
        } finally {
            // Also when the reader has left, or the next to ask would wait for the lease.
            settle(entry, evidence, held, deadline, outcome);
        }
    }

    /** For an outcome that was written without a lease. */
    AnswerOutcome keep(CachedAnswers.Entry entry, Evidence evidence, Deadline deadline, AnswerOutcome outcome) {
        return settle(entry, evidence, false, deadline, outcome);
    }

    /**
     * Stores a new answer and gives up the lease. If PostgreSQL stalls, the reply goes ahead of both; the lease is then
     * still held, so the next identical question waits for the answer to be stored.
     */
    private AnswerOutcome settle(
            CachedAnswers.Entry entry, Evidence evidence, boolean held, Deadline deadline, AnswerOutcome outcome) {
        Thread settling = Thread.startVirtualThread(() -> {
            if (outcome instanceof AnswerOutcome.Judged judged
                    && judged.cache() == CacheOutcome.MISS
                    && !evidence.degraded()) {
                ifPossible(() -> exact.store(entry, judged.generated()));
            }
            if (held) {
                ifPossible(() -> leases.release(entry.key()));
            }
        });
        try {
            settling.join(Collections.min(List.of(deadline.left(), LONGEST_WAIT_TO_SETTLE)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return outcome;
    }

    /** An answer that has been paid for is not lost for want of a cache. */
    private static void ifPossible(Runnable work) {
        try {
            work.run();
        } catch (DataAccessException e) {
            noteFailure(e);
        }
    }

    private static void noteFailure(DataAccessException failure) {
        if (!Outages.isOutage(failure)) {
            log.warn("The answer cache failed: {}", Outages.describe(failure));
        }
    }
}
