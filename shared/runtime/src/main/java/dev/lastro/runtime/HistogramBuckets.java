package dev.lastro.runtime;

import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;

/** The bounds of the histograms. Each bound is a series for every label, so there are few. */
public final class HistogramBuckets {
    private HistogramBuckets() {}

    /** For one step, or one request. */
    public static Timer.Builder ofWork(String name) {
        return histogram(name, 5, 25, 100, 250, 1_000, 5_000, 20_000);
    }

    /** For time that includes a wait in a lane. */
    public static Timer.Builder ofWaiting(String name) {
        return histogram(name, 100, 500, 2_000, 10_000, 60_000, 300_000, 3_600_000);
    }

    private static Timer.Builder histogram(String name, long... millis) {
        return Timer.builder(name)
                .serviceLevelObjectives(
                        Arrays.stream(millis).mapToObj(Duration::ofMillis).toArray(Duration[]::new));
    }
}
