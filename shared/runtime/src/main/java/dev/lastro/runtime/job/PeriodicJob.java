package dev.lastro.runtime.job;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Work that a {@link Scheduler} repeats. A bean of this type is run by every process that has it, for as long as
 * PostgreSQL is up.
 */
@FunctionalInterface
public interface PeriodicJob {

    /** Does one round, and returns how long to wait before the next. */
    Duration run();

    /** For a bean: writes what is still in memory, once the process has stopped taking work. */
    default void finish() {}

    /** This job, but for the rounds at which the condition does not hold. */
    default PeriodicJob onlyWhile(BooleanSupplier condition) {
        Duration recheckAfter = Duration.ofMillis(250);
        return () -> condition.getAsBoolean() ? run() : recheckAfter;
    }
}
