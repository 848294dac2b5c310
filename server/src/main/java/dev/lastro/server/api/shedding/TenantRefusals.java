package dev.lastro.server.api.shedding;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.tenant.Refusals;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Counts by tenant the requests that found no room, and stores the counts in the background. */
@Component
public class TenantRefusals implements PeriodicJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final int MAX_TENANTS = 10_000;
    private static final Set<ErrorCode> NO_ROOM =
            EnumSet.of(ErrorCode.QUEUE_FULL, ErrorCode.SPOOL_FULL, ErrorCode.OVERLOADED, ErrorCode.RATE_LIMITED);

    private final Map<String, Long> unwritten = new ConcurrentHashMap<>();
    private final Refusals refusals;

    TenantRefusals(Refusals refusals) {
        this.refusals = refusals;
    }

    public void count(Caller caller, ErrorCode code) {
        try {
            if (NO_ROOM.contains(code) && unwritten.size() < MAX_TENANTS) {
                caller.tenantIfAny().ifPresent(tenant -> unwritten.merge(tenant, 1L, Long::sum));
            }
        } catch (ApiException | InvalidWriteException e) {
            // A rate limit refuses a request before its tenant is looked at, and that may be none.
        }
    }

    @Override
    public Duration run() {
        SortedMap<String, Long> taken = new TreeMap<>();
        List.copyOf(unwritten.keySet()).forEach(tenant -> taken.put(tenant, requireNonNull(unwritten.remove(tenant))));
        if (!taken.isEmpty()) {
            refusals.add(taken);
        }
        return INTERVAL;
    }
}
