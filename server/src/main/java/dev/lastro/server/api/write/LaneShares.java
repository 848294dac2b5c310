package dev.lastro.server.api.write;

import dev.lastro.index.fleet.LaneStates;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.QueueSettings;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.limits.FairShare;
import dev.lastro.server.api.status.FleetMonitor;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Tells whether a tenant has used up its share of a lane. The table shows whose writes are deferred. A queue does not show
 * whose it holds, so for that this process goes by what it has published itself since the lane last caught up.
 */
@Component
class LaneShares {

    private record Published(String tenant, Instant at) {}

    private final FleetMonitor monitor;
    private final Queues queues;
    private final QueueSettings settings;
    private final Supplier<FairShare> shares;
    private final Clock clock;
    private final Map<Lane, Deque<Published>> published = new EnumMap<>(Lane.class);
    private final Map<Lane, Map<String, Long>> counts = new EnumMap<>(Lane.class);

    LaneShares(FleetMonitor monitor, Queues queues, QueueSettings settings, Supplier<FairShare> shares, Clock clock) {
        this.monitor = monitor;
        this.queues = queues;
        this.settings = settings;
        this.shares = shares;
        this.clock = clock;
    }

    /** Notes a write that the lane has taken. */
    synchronized void add(Lane lane, String tenant) {
        publishedTo(lane).add(new Published(tenant, clock.instant()));
        countsOf(lane).merge(tenant, 1L, Long::sum);
        // A queue's bound is soft, and it may take many more.
        forgetWhile(
                lane, any -> publishedTo(lane).size() > 2 * settings.of(lane).maxLength());
    }

    /** Whether the lane's whole backlog has reached its bound, and this tenant's is at its share of that. */
    synchronized boolean isUsedUp(Lane lane, String tenant) {
        Map<String, Long> deferred = deferred(lane);
        long depth = queues.reading(lane).map(Queues.Reading::depth).orElse(0L);
        long total =
                depth + deferred.values().stream().mapToLong(Long::longValue).sum();
        return !deferred.isEmpty()
                && shares.get()
                        .isUsedUp(
                                tenant,
                                backlogs(lane, depth),
                                total,
                                settings.of(lane).maxLength());
    }

    /** For a write that the broker has refused: whether others have filled the queue, and its tenant is under its share. */
    synchronized boolean deservesRoom(Lane lane, String tenant) {
        Map<String, Long> backlogs = backlogs(lane, Long.MAX_VALUE);
        long full = Math.max(
                queues.reading(lane).map(Queues.Reading::depth).orElse(0L),
                publishedTo(lane).size());
        // Whoever published straight to the broker counts as one more tenant.
        backlogs.put("", 0L);
        long own = backlogs.getOrDefault(tenant, 0L);
        return own == 0 || own < full * shares.get().of(tenant, backlogs.keySet());
    }

    private Map<String, Long> backlogs(Lane lane, long depth) {
        monitor.stateOf(lane)
                .ifPresent(state -> forgetWhile(lane, write -> write.at().isBefore(state.caughtUpAt())));
        Map<String, Long> backlogs = new HashMap<>(deferred(lane));
        if (depth > 0) {
            countsOf(lane).forEach((tenant, count) -> backlogs.merge(tenant, Math.min(count, depth), Long::sum));
        }
        return backlogs;
    }

    private Map<String, Long> deferred(Lane lane) {
        return monitor.stateOf(lane).map(LaneStates.State::deferred).orElse(Map.of());
    }

    private void forgetWhile(Lane lane, Predicate<Published> isGone) {
        Deque<Published> writes = publishedTo(lane);
        while (!writes.isEmpty() && isGone.test(writes.getFirst())) {
            countsOf(lane)
                    .computeIfPresent(writes.removeFirst().tenant(), (tenant, count) -> count == 1 ? null : count - 1);
        }
    }

    private Deque<Published> publishedTo(Lane lane) {
        return published.computeIfAbsent(lane, any -> new ArrayDeque<>());
    }

    private Map<String, Long> countsOf(Lane lane) {
        return counts.computeIfAbsent(lane, any -> new HashMap<>());
    }
}
