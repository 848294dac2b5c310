package dev.lastro.server.api.shedding;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.server.api.ApiSettings;
import dev.lastro.server.api.error.ApiException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Lets a few requests work at once and lines up the rest. It sheds by how long the line's head has waited, not by the
 * line's length: a burst passes, a standing queue does not, and no limit has to be fitted to the hardware.
 */
@Component
public class LoadShedder {

    /** A request that was let into the line is still refused if everything ahead of it stalls. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final Semaphore places;
    private final Queue<Instant> line = new ConcurrentLinkedQueue<>();
    private final Map<Priority, Counter> shed = new EnumMap<>(Priority.class);
    private final InstantSource clock;

    LoadShedder(ApiSettings settings, MeterRegistry meters, InstantSource clock) {
        this.places = new Semaphore(settings.concurrency(), true);
        this.clock = clock;
        for (Priority priority : Priority.values()) {
            shed.put(
                    priority,
                    meters.counter(
                            "lastro.requests.shed", "priority", priority.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** Runs work that needs the processor or PostgreSQL, or throws {@code overloaded}. Waiting for anything else belongs outside. */
    public <T> T run(Priority priority, Supplier<T> work) {
        if (!isWelcome(priority) || !awaitPlace()) {
            throw refuse(priority);
        }
        try {
            return work.get();
        } finally {
            places.release();
        }
    }

    /** Throws what {@link #run} would, before a request spends anything on the way there. */
    public void check(Priority priority) {
        if (!isWelcome(priority)) {
            throw refuse(priority);
        }
    }

    private boolean isWelcome(Priority priority) {
        Instant head = line.peek();
        return head == null || clock.instant().isBefore(head.plus(priority.tolerance));
    }

    private boolean awaitPlace() {
        try {
            if (places.tryAcquire(0, TimeUnit.NANOSECONDS)) {
                return true;
            }
            Instant joined = clock.instant();
            line.add(joined);
            try {
                return places.tryAcquire(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                line.remove(joined);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private ApiException refuse(Priority priority) {
        requireNonNull(shed.get(priority)).increment();
        return ApiException.unavailable(
                ErrorCode.OVERLOADED, "The API is overloaded and is shedding requests of this kind; try again shortly");
    }
}
