package dev.lastro.measures.capacity;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Station} can expect. The waits and the time to drain are null if it cannot keep up.
 *
 * @param concurrencyMin the servers wanted with the least headroom, and {@code concurrencyMax} with ample headroom
 * @param queueBound the queue length that fits the tolerated wait; null if none was given
 */
public record Forecast(
        double arrivalRate,
        double arrivalVariation,
        double serviceSeconds,
        double serviceVariation,
        int servers,
        double capacity,
        double busy,
        double utilisation,
        int concurrencyMin,
        int concurrencyMax,
        @Nullable Double waitFactor,
        @Nullable Double waitSeconds,
        @Nullable Double drainSeconds,
        @Nullable Long queueBound,
        @Nullable String warning) {

    /** Past this utilisation, waits grow much faster than the load. */
    public static final double WARN_ABOVE = 0.8;

    public static Forecast of(Station station, long backlog, @Nullable Duration toleratedWait) {
        boolean keepsUp = station.keepsUp();
        return new Forecast(
                station.arrivalRate(),
                station.arrivalVariation(),
                station.serviceSeconds(),
                station.serviceVariation(),
                station.servers(),
                station.capacity(),
                station.busy(),
                station.utilisation(),
                station.serversWanted(Station.MIN_HEADROOM),
                station.serversWanted(Station.AMPLE_HEADROOM),
                keepsUp ? station.waitFactor() : null,
                keepsUp ? station.waitSeconds() : null,
                keepsUp ? station.secondsToDrain(backlog) : null,
                toleratedWait == null ? null : station.queueBound(Durations.seconds(toleratedWait)),
                warningFor(station));
    }

    private static @Nullable String warningFor(Station station) {
        String utilisation = "Utilisation is " + Math.round(100 * station.utilisation()) + "%";
        if (!station.keepsUp()) {
            return utilisation + ": the backlog grows until writes are refused.";
        }
        return station.utilisation() > WARN_ABOVE
                ? utilisation + ": above 80%, a little more load makes waits much longer."
                : null;
    }
}
