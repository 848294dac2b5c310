package dev.lastro.server.api.shedding;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.runtime.limits.FairShare;
import dev.lastro.runtime.limits.SaturationLimit;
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
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Lets a few requests work at once and lines up the rest. It sheds by how long those ahead of a request have waited, not by the
 * line's length: a burst passes, a standing queue does not, and no limit has to be fitted to the hardware.
 */
@Component
public class LoadShedder {

    /** A request that was let into the line is still refused if everything ahead of it stalls. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    /** As long as {@code Retry-After} asks for. */
    private static final Duration RETRY_STORM_DELAY = Duration.ofSeconds(1);

    private final RefusalCounts refusals = new RefusalCounts();
    private final WorkingPlaces places;
    private final Map<Priority, Counter> shed = new EnumMap<>(Priority.class);
    private final InstantSource clock;

    LoadShedder(ApiSettings settings, Supplier<FairShare> shares, MeterRegistry meters, InstantSource clock) {
        this.places = new WorkingPlaces(
                settings.concurrency(), SaturationLimit.upTo(settings.concurrency(), clock), shares, clock);
        this.clock = clock;
        for (Priority priority : Priority.values()) {
            shed.put(
                    priority,
                    meters.counter(
                            "lastro.requests.shed", "priority", priority.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** Runs work that needs the processor or PostgreSQL, or throws {@code overloaded}. Waiting for anything else belongs outside. */
    public <T> T run(Ticket ticket, Supplier<T> work) {
        check(ticket);
        return places.run(ticket.tenant(), LONGEST_WAIT, work, () -> refuse(ticket));
    }

    /** Runs the wait for a write's confirm or its outcome. While the processors are saturated, other tenants leave half of them to it. */
    public <T> T await(String tenant, Supplier<T> outcome) {
        return places.await(tenant, outcome);
    }

    /** Throws what {@link #run} would, before a request spends anything on the way there. */
    public void check(Ticket ticket) {
        Instant tolerated = clock.instant().minus(ticket.priority().tolerance);
        if (places.aheadSince(ticket.tenant())
                .filter(since -> !since.isAfter(tolerated))
                .isPresent()) {
            throw refuse(ticket);
        }
    }

    /** Readers that retry at once are answered late while that harms another tenant. A writer is always told at once. */
    private ApiException refuse(Ticket ticket) {
        requireNonNull(shed.get(ticket.priority())).increment();
        boolean isReading = ticket.priority() == Priority.SEARCH || ticket.priority() == Priority.ANSWER;
        if (isReading && places.areShared() && refusals.countAndCheck(ticket.tenant(), clock.instant())) {
            LockSupport.parkNanos(RETRY_STORM_DELAY.toNanos());
        }
        return ApiException.unavailable(
                ErrorCode.OVERLOADED, "The API is overloaded and is shedding requests of this kind; try again shortly");
    }
}
