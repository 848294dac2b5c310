package dev.lastro.server.api.shedding;

import dev.lastro.runtime.limits.FairShare;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A few places, and a line for each tenant. A place that comes free goes to the tenant with the fewest for its weight. */
public final class WorkingPlaces {

    private record Waiter(String tenant, Instant since, CountDownLatch admitted) {}

    private final int places;
    private final Supplier<FairShare> shares;
    private final InstantSource clock;
    private final List<String> inside = new ArrayList<>();
    private final Map<String, Deque<Waiter>> lines = new HashMap<>();

    public WorkingPlaces(int places, Supplier<FairShare> shares, InstantSource clock) {
        this.places = places;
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

    /** Whoever gets a place has to {@link #leave}. */
    public boolean enter(String tenant, Duration patience) {
        Waiter waiter = join(tenant);
        try {
            if (waiter.admitted().await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !withdraw(waiter);
    }

    public synchronized void leave(String tenant) {
        inside.remove(tenant);
        admit();
    }

    private synchronized Waiter join(String tenant) {
        Waiter waiter = new Waiter(tenant, clock.instant(), new CountDownLatch(1));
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

    private void admit() {
        while (inside.size() < places && !lines.isEmpty()) {
            Waiter next = heads().min(Comparator.comparingDouble((Waiter head) -> loadOf(head.tenant()))
                            .thenComparing(Waiter::since))
                    .orElseThrow();
            withdraw(next);
            inside.add(next.tenant());
            next.admitted().countDown();
        }
    }

    private Stream<Waiter> heads() {
        return lines.values().stream().map(Deque::getFirst);
    }

    private double loadOf(String tenant) {
        return (double) Collections.frequency(inside, tenant) / shares.get().weightOf(tenant);
    }
}
