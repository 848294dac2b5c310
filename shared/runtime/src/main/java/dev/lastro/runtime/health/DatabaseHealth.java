package dev.lastro.runtime.health;

import dev.lastro.index.collection.CollectionSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.index.database.Maintenance;
import dev.lastro.index.database.Outages;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Whether PostgreSQL is usable. The first time that it answers, the schema is brought up to date. */
@Component
public class DatabaseHealth {

    public static final String NAME = "postgres";

    private static final Logger log = LoggerFactory.getLogger(DatabaseHealth.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);

    /** A frozen server fails no check: it only stops passing them. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(3);

    private record Refusal(String reason, Instant at) {}

    private final Maintenance maintenance;
    private final CollectionStore collections;
    private final Clock clock;
    private final AtomicReference<String> lastProblem = new AtomicReference<>("");
    private volatile boolean migrated;
    private volatile @Nullable Refusal lastRefusal;
    private volatile @Nullable RuntimeException lastFailure;
    private volatile Instant upUntil = Instant.MIN;

    DatabaseHealth(Maintenance maintenance, CollectionStore collections, Clock clock) {
        this.maintenance = maintenance;
        this.collections = collections;
        this.clock = clock;
    }

    public boolean isUp() {
        return clock.instant().isBefore(upUntil);
    }

    /** The result of work that can be done without: empty while PostgreSQL is down, or if it fails just now. */
    public <T> Optional<T> ifUp(Supplier<T> work) {
        try {
            return isUp() ? Optional.of(work.get()) : Optional.empty();
        } catch (DataAccessException | TransactionException e) {
            Outages.refusal(e).ifPresent(reason -> lastRefusal = new Refusal(reason, clock.instant()));
            return Optional.empty();
        }
    }

    public void runIfUp(Runnable work) {
        Optional<Boolean> unused = ifUp(() -> {
            work.run();
            return true;
        });
    }

    /** Why PostgreSQL has just refused some such work although it answers, as with a full disk. */
    public Optional<String> refusal() {
        return Optional.ofNullable(lastRefusal)
                .filter(refusal -> clock.instant().isBefore(refusal.at().plus(TRUSTED_FOR)))
                .map(Refusal::reason);
    }

    /** Asks the server now, outside the pool: after a failure, this tells an outage from a pool that is only busy. */
    public boolean answersNow() {
        // One that is known to be down is left to the check, so that no request waits for it.
        if (!upUntil.equals(Instant.MIN)) {
            ping();
        }
        return isUp();
    }

    public boolean isMigrated() {
        return migrated;
    }

    /** Why this process has not brought the schema up to date yet. */
    public Optional<RuntimeException> migrationFailure() {
        return migrated ? Optional.empty() : Optional.ofNullable(lastFailure);
    }

    public Duration check() {
        try {
            if (!migrated) {
                maintenance.migrate();
                collections.ensure(
                        CollectionStore.DEFAULT_COLLECTION,
                        CollectionSettings.DEFAULT,
                        GenerationSpec.of(GenerationSpec.DEFAULT_MODEL));
                migrated = true;
            }
            ping();
        } catch (RuntimeException e) {
            markDown(e);
        }
        return INTERVAL;
    }

    private void ping() {
        try {
            maintenance.ping();
            upUntil = clock.instant().plus(TRUSTED_FOR);
            if (!lastProblem.getAndSet("").isEmpty()) {
                log.info("PostgreSQL is available");
            }
        } catch (RuntimeException e) {
            markDown(e);
        }
    }

    private void markDown(RuntimeException failure) {
        upUntil = Instant.MIN;
        lastFailure = failure;
        String problem = Outages.describe(failure);
        if (!problem.equals(lastProblem.getAndSet(problem))) {
            // Before the migration no statement has carried a document, so the whole message is safe to show.
            log.warn("PostgreSQL is unavailable: {}", migrated ? problem : failure.getMessage());
        }
    }
}
