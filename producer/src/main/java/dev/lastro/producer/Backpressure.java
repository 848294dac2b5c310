package dev.lastro.producer;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The tenants that workers have lately said to be over their share of one lane. */
final class Backpressure {

    /** Workers repeat a notice well within this time, for as long as it holds. */
    private static final Duration HOLDS_FOR = Duration.ofMillis(1_500);

    private final Map<String, Long> noticedAt = new ConcurrentHashMap<>();

    void notice(String tenant) {
        noticedAt.keySet().removeIf(other -> !holdsBack(other));
        noticedAt.put(tenant, System.nanoTime());
    }

    boolean holdsBack(String tenant) {
        Long at = noticedAt.get(tenant);
        return at != null && System.nanoTime() - at < HOLDS_FOR.toNanos();
    }
}
