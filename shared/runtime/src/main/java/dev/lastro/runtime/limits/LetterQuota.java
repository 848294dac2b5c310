package dev.lastro.runtime.limits;

import dev.lastro.index.letter.Letter;
import dev.lastro.index.letter.RetryQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Whether the table of letters has room. The bounds are soft: between counts, a process knows only what it has added. */
@Component
public class LetterQuota {

    private static final Duration RECOUNT_AFTER = Duration.ofSeconds(1);

    private final RetryQueue letters;
    private final Bounds bounds;
    private final Supplier<FairShare> shares;
    private final Clock clock;
    private final Map<String, Long> counts = new HashMap<>();
    private final Map<String, Long> bytes = new HashMap<>();
    private volatile Instant countedAt = Instant.MIN;

    LetterQuota(RetryQueue letters, Bounds bounds, Supplier<FairShare> shares, Clock clock) {
        this.letters = letters;
        this.bounds = bounds;
        this.shares = shares;
        this.clock = clock;
    }

    /** For an upsert, which has its tenant's share. A delete may use what the shares leave free. */
    public boolean hasRoom(String tenant, boolean isDelete) {
        recount();
        synchronized (this) {
            return isDelete
                    ? sum(counts) < bounds.maxCount()
                            && sum(bytes) < bounds.maxBytes().toBytes()
                    : shares.get().hasRoom(tenant, 1, counts, bounds.maxCount())
                            && shares.get()
                                    .hasRoom(tenant, 1, bytes, bounds.maxBytes().toBytes());
        }
    }

    /** For a tenant that has no letters yet. */
    public boolean hasAnyRoom() {
        return hasRoom("", /* isDelete= */ true);
    }

    public synchronized void add(Letter letter) {
        counts.merge(letter.envelope().tenant(), 1L, Long::sum);
        bytes.merge(letter.envelope().tenant(), (long) letter.body().length, Long::sum);
    }

    private void recount() {
        if (countedAt.isBefore(clock.instant().minus(RECOUNT_AFTER))) {
            List<RetryQueue.Usage> usages = letters.usage();
            synchronized (this) {
                counts.clear();
                bytes.clear();
                usages.forEach(usage -> {
                    counts.put(usage.tenant(), usage.count());
                    bytes.put(usage.tenant(), usage.bytes());
                });
            }
            countedAt = clock.instant();
        }
    }

    private static long sum(Map<String, Long> byTenant) {
        return byTenant.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The settings under {@code lastro.letters}: how much the table of dead and waiting letters may hold. */
    @ConfigurationProperties("lastro.letters")
    public record Bounds(long maxCount, DataSize maxBytes) {}
}
