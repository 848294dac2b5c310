package dev.lastro.server.api.shedding;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Tells which tenants are being refused in such numbers that the refusals themselves take the processors. */
final class RefusalCounts {

    private static final int MAX_EACH_SECOND = 20;

    private final Map<String, Integer> thisSecond = new HashMap<>();
    private long second;

    /** Counts a refusal, and returns whether the tenant has had too many in this second. */
    synchronized boolean countAndCheck(String tenant, Instant now) {
        if (now.getEpochSecond() != second) {
            second = now.getEpochSecond();
            thisSecond.clear();
        }
        return thisSecond.merge(tenant, 1, Integer::sum) > MAX_EACH_SECOND;
    }
}
