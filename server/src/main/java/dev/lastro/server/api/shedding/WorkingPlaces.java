package dev.lastro.server.api.shedding;

import dev.lastro.runtime.limits.FairShare;
import dev.lastro.runtime.limits.SaturationLimit;
import dev.lastro.server.api.error.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few places, and a line for each tenant. A place that comes free goes to the tenant with the fewest for its weight. While
 * several tenants use saturated processors, only some places are given out, and the rest are kept for tenants that have none.
 */
public final class WorkingPlaces {

    /** A request that has been at it for longer may be waiting for a lock, and must not hold up its tenant's others. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(1);

    /** A write that takes longer is waiting for a model or in a queue, and has no use for the processors. */
    private static final Duration QUICK_WRITE = Duration.ofMillis(250);

    /** For so long after one tenant has followed another, the places count as shared. */
    private static final Duration PRESENCE = Duration.ofMinutes(1);

    private record Waiter(String tenant, Instant since, CountDownLatch admitted) {}

    private final int places;
    private final IntSupplier saturatingPlaces;
    private final Supplier<FairShare> shares;
    private final InstantSource clock;
    private final Map<Waiter, Instant> inside = new HashMap<>();
    private final List<Waiter> away = new ArrayList<>();
    private final Map<String, Deque<Waiter>> lines = new HashMap<>();
    private @Nullable String lastTenant;
    private Instant sharedUntil = Instant.MIN;

    public WorkingPlaces(int places, IntSupplier saturatingPlaces, Supplier<FairShare> shares, InstantSource clock) {
        this.places = places;
        this.saturatingPlaces = saturatingPlaces;
        this.shares = shares;
        this.clock = clock;
    }

    /** Since when the oldest of the requests that would go before this tenant's has waited; empty if none would. */
    synchronized Optional<Instant> aheadSince(String tenant) {
        double load = loadOf(tenant);
        return heads().filter(head -> loadOf(head.tenant()) <= load)
                .map(Waiter::since)
                .min(Comparator.naturalOrder());
    }

    synchronized boolean areShared() {
        return clock.instant().isBefore(sharedUntil);
    }

    /** Runs the work in a place, or throws the refusal if none comes free in time. */
    public <T> T run(String tenant, Duration maxWait, Supplier<T> work, Supplier<ApiException> refusal) {
        Waiter waiter = join(tenant);
        if (!awaitPlace(waiter, maxWait) && withdraw(waiter)) {
            throw refusal.get();
        }
        try {
            return work.get();
        } finally {
            leave(waiter);
        }
    }

    /** Runs a wait for the broker or a worker. It needs no place, but that work may need these same processors. */
    public <T> T await(String tenant, Supplier<T> result) {
        Waiter waiter = new Waiter(tenant, clock.instant(), new CountDownLatch(0));
        synchronized (this) {
            away.add(waiter);
        }
        try {
            return result.get();
        } finally {
            comeBack(waiter);
        }
    }

    private synchronized void comeBack(Waiter waiter) {
        away.remove(waiter);
        admit();
    }

    private boolean awaitPlace(Waiter waiter, Duration maxWait) {
        try {
            for (Duration left = maxWait; left.isPositive(); left = left.minus(SaturationLimit.STEP)) {
                if (waiter.admitted().await(SaturationLimit.STEP.toMillis(), TimeUnit.MILLISECONDS)) {
                    return true;
                }
                admit();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private synchronized void leave(Waiter waiter) {
        inside.remove(waiter);
        admit();
    }

    private synchronized Waiter join(String tenant) {
        Waiter waiter = new Waiter(tenant, clock.instant(), new CountDownLatch(1));
        if (lastTenant != null && !lastTenant.equals(tenant)) {
            sharedUntil = waiter.since().plus(PRESENCE);
        }
        lastTenant = tenant;
        lines.computeIfAbsent(tenant, any -> new ArrayDeque<>()).add(waiter);
        admit();
        return waiter;
    }

    /** False if it is in no line, since it has been admitted. */
    private synchronized boolean withdraw(Waiter waiter) {
        Deque<Waiter> line = lines.getOrDefault(waiter.tenant(), new ArrayDeque<>());
        boolean waited = line.remove(waiter);
        if (line.isEmpty()) {
            lines.remove(waiter.tenant());
        }
        return waited;
    }

    private synchronized void admit() {
        while (inside.size() < places && !lines.isEmpty()) {
            Waiter next = heads().min(Comparator.comparingDouble((Waiter head) -> loadOf(head.tenant()))
                            .thenComparing(Waiter::since))
                    .orElseThrow();
            if (loadOf(next.tenant()) > 0 && areShared() && isSaturatedFor(next.tenant())) {
                return;
            }
            withdraw(next);
            inside.put(next, clock.instant());
            next.admitted().countDown();
        }
    }

    private boolean isSaturatedFor(String tenant) {
        Instant now = clock.instant();
        int limit = saturatingPlaces.getAsInt();
        boolean givesWay = limit < places
                && away.stream()
                        .anyMatch(other ->
                                !other.tenant().equals(tenant) && other.since().isAfter(now.minus(QUICK_WRITE)));
        return inside.values().stream().filter(now.minus(STUCK_AFTER)::isBefore).count()
                >= (givesWay ? limit / 2 : limit);
    }

    private Stream<Waiter> heads() {
        return lines.values().stream().map(Deque::getFirst);
    }

    private double loadOf(String tenant) {
        return (double) inside.keySet().stream()
                        .filter(waiter -> waiter.tenant().equals(tenant))
                        .count()
                / shares.get().weightOf(tenant);
    }
}
