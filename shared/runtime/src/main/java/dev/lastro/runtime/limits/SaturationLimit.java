package dev.lastro.runtime.limits;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;

/**
 * The fewest tasks at once that still keep the processors busy. More would finish no sooner, and a quiet tenant's request
 * would share the processors with all of them. Where the tasks mostly wait, as for a distant PostgreSQL, it stays at the maximum.
 */
public final class SaturationLimit implements IntSupplier {

    /** How often the limit moves by one. Whoever it holds back has to ask again as often. */
    public static final Duration STEP = Duration.ofMillis(100);

    private static final double SATURATED = 0.9;

    private final int least;
    private final int most;
    private final DoubleSupplier load;
    private final InstantSource clock;
    private int limit;
    private Instant nextStep = Instant.MIN;

    /** The load is the busy share of the processors since it was last asked for, or negative if that is unknown. */
    public SaturationLimit(int processors, int most, DoubleSupplier load, InstantSource clock) {
        this.least = Math.min(processors, most);
        this.most = most;
        this.load = load;
        this.clock = clock;
        this.limit = most;
    }

    /** By this machine's processors, or its container's. */
    public static SaturationLimit upTo(int most, InstantSource clock) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return new SaturationLimit(system.getAvailableProcessors(), most, system::getCpuLoad, clock);
    }

    /** One for each processor at least, whatever else keeps them busy. */
    @Override
    public int getAsInt() {
        return Math.max(least, spare());
    }

    /** The same for tasks that give way to all other work: none, if that work saturates the processors by itself. */
    public synchronized int spare() {
        Instant now = clock.instant();
        if (!now.isBefore(nextStep)) {
            nextStep = now.plus(STEP);
            limit = Math.clamp(limit + (load.getAsDouble() > SATURATED ? -1L : 1L), 0, most);
        }
        return limit;
    }
}
