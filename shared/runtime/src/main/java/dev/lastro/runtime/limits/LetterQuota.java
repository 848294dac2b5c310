package dev.lastro.runtime.limits;

import dev.lastro.index.letter.Letter;
import dev.lastro.index.letter.RetryQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Whether the table of letters has room. The bounds are soft: between counts, a process knows only what it has added. */
@Component
public class LetterQuota {

    private static final Duration RECOUNT_AFTER = Duration.ofSeconds(1);

    private final RetryQueue letters;
    private final Bounds bounds;
    private final Clock clock;
    private final AtomicLong count = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private volatile Instant countedAt = Instant.MIN;

    LetterQuota(RetryQueue letters, Bounds bounds, Clock clock) {
        this.letters = letters;
        this.bounds = bounds;
        this.clock = clock;
    }

    public boolean hasRoom() {
        if (countedAt.isBefore(clock.instant().minus(RECOUNT_AFTER))) {
            RetryQueue.Usage usage = letters.usage();
            count.set(usage.count());
            bytes.set(usage.bytes());
            countedAt = clock.instant();
        }
        return count.get() < bounds.maxCount()
                && bytes.get() < bounds.maxBytes().toBytes();
    }

    public void add(Letter letter) {
        count.incrementAndGet();
        bytes.addAndGet(letter.body().length);
    }

    /** The settings under {@code lastro.letters}: how much the table of dead and waiting letters may hold. */
    @ConfigurationProperties("lastro.letters")
    public record Bounds(long maxCount, DataSize maxBytes) {}
}
