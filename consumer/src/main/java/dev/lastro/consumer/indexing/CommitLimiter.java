package dev.lastro.consumer.indexing;

import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.Lane;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Keeps a backlog's commits from crowding PostgreSQL while other tenants are writing. A turn at the threads is not enough:
 * a small commit would still share the server's processors with a dozen large ones.
 */
@Component
class CommitLimiter {

    /** For so long after its last small batch, a tenant counts as writing. */
    private static final Duration PRESENCE = Duration.ofMinutes(1);

    private final Map<String, Instant> lastSmallBatch = new ConcurrentHashMap<>();

    /** A passage costs a worker about what it costs PostgreSQL, so this many commits still keep up with the worker. */
    private final Semaphore places = new Semaphore(Runtime.getRuntime().availableProcessors() + 1, /* fair= */ true);

    private final int fullBatch;
    private final Clock clock;

    CommitLimiter(WorkerSettings settings, Clock clock) {
        this.fullBatch = settings.share(Lane.BULK).batchSize();
        this.clock = clock;
    }

    /** A full batch of the bulk lane is part of a backlog. Any other commits at once. */
    <T> T run(String tenant, int documents, Urgency urgency, Supplier<T> commit) {
        Instant now = clock.instant();
        lastSmallBatch.values().removeIf(at -> at.isBefore(now.minus(PRESENCE)));
        if (urgency == Urgency.LIVE || documents < fullBatch) {
            lastSmallBatch.put(tenant, now);
            return commit.get();
        }
        if (lastSmallBatch.keySet().stream().allMatch(tenant::equals)) {
            return commit.get();
        }
        places.acquireUninterruptibly();
        try {
            return commit.get();
        } finally {
            places.release();
        }
    }
}
