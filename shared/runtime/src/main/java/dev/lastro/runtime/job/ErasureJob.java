package dev.lastro.runtime.job;

import dev.lastro.index.collection.CollectionEraser;
import dev.lastro.index.database.Maintenance;
import dev.lastro.index.tenant.TenantEraser;
import dev.lastro.protocol.VersionClock;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Carries on the erasures that have begun, in whichever process is up, and one process at a time. */
@Component
class ErasureJob implements PeriodicJob {

    private static final Duration WHEN_IDLE = Duration.ofMillis(500);

    /** It rests this many times as long as it has worked, which leaves PostgreSQL to the searches. */
    private static final int REST = 2;

    private final Maintenance maintenance;
    private final TenantEraser tenants;
    private final CollectionEraser collections;
    private final Clock clock;

    ErasureJob(Maintenance maintenance, TenantEraser tenants, CollectionEraser collections, Clock clock) {
        this.maintenance = maintenance;
        this.tenants = tenants;
        this.collections = collections;
        this.clock = clock;
    }

    @Override
    public Duration run() {
        List<Predicate<JdbcClient>> steps = new ArrayList<>();
        collections.unfinished().forEach(collection -> steps.add(session -> collections.advance(session, collection)));
        tenants.unfinished()
                .forEach(tenant -> steps.add(
                        session -> tenants.advance(session, tenant, VersionClock.microseconds(clock.instant()))));
        if (steps.isEmpty()) {
            return WHEN_IDLE;
        }
        long began = System.nanoTime();
        boolean removed = maintenance.session(
                session -> session.sql("select pg_try_advisory_lock(hashtextextended('lastro.erasure', 0))")
                                .query(Boolean.class)
                                .single()
                        && steps.stream().filter(step -> step.test(session)).count() > 0);
        return removed ? Duration.ofNanos(System.nanoTime() - began).multipliedBy(REST) : WHEN_IDLE;
    }
}
