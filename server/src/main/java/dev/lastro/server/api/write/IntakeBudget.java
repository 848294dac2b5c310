package dev.lastro.server.api.write;

import dev.lastro.runtime.limits.FairShare;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The bytes of write requests that are in memory, of which each tenant has its share. */
final class IntakeBudget {

    private final long capacity;
    private final Supplier<FairShare> shares;
    private final Map<String, Long> used = new HashMap<>();

    IntakeBudget(long capacity, Supplier<FairShare> shares) {
        this.capacity = capacity;
        this.shares = shares;
    }

    /** Adds to the bytes that a request has taken so far, if there is room for it as a whole. */
    synchronized boolean tryGrow(String tenant, long taken, long more) {
        giveBack(tenant, taken);
        boolean fits = shares.get().hasRoom(tenant, taken + more, used, capacity);
        used.merge(tenant, fits ? taken + more : taken, Long::sum);
        return fits;
    }

    synchronized void giveBack(String tenant, long bytes) {
        used.computeIfPresent(tenant, (same, before) -> before == bytes ? null : before - bytes);
    }
}
