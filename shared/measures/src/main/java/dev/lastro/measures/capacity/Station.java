package dev.lastro.measures.capacity;

import dev.lastro.client.model.Forecast;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Identical servers behind one queue. Rates are per second, and a variation is a standard deviation over its mean: 0
 * for clockwork, 1 for chance.
 */
public record Station(
        double arrivalRate, double arrivalVariation, double serviceSeconds, double serviceVariation, int servers) {
    /** Past this utilisation, waits grow much faster than the load. */
    public static final double WARN_ABOVE = 0.8;

    public static final double MIN_HEADROOM = 1.3;
    public static final double AMPLE_HEADROOM = 1.5;

    /** Keeps a product such as 26.000000000000004 from costing a server. */
    private static final double ROUNDING_ERROR = 1e-9;

    /** Little's law: how many servers the arrivals keep busy. */
    public double busy() {
        return arrivalRate * serviceSeconds;
    }

    public double capacity() {
        return servers / serviceSeconds;
    }

    public double utilisation() {
        return busy() / servers;
    }

    public int serversWanted(double headroom) {
        return atLeastOne(busy() * headroom);
    }

    /** The servers that keep up with the arrivals, with headroom, and also clear a backlog in the given time. */
    public int serversToClear(long backlog, double seconds) {
        return atLeastOne(busy() * MIN_HEADROOM + backlog * serviceSeconds / seconds);
    }

    public Station withServers(int count) {
        return new Station(arrivalRate, arrivalVariation, serviceSeconds, serviceVariation, count);
    }

    boolean keepsUp() {
        return utilisation() < 1 - ROUNDING_ERROR;
    }

    /** The part of the wait that utilisation alone decides. */
    double waitFactor() {
        return utilisation() / (1 - utilisation());
    }

    /** Kingman's formula, in Sakasegawa's form for several servers. */
    double waitSeconds() {
        double variability = (arrivalVariation * arrivalVariation + serviceVariation * serviceVariation) / 2;
        double congestion =
                Math.pow(utilisation(), Math.sqrt(2.0 * (servers + 1.0)) - 1) / (servers * (1 - utilisation()));
        return variability * congestion * serviceSeconds;
    }

    double secondsToDrain(long backlog) {
        return backlog / (capacity() - arrivalRate);
    }

    /** The longest queue whose last message is reached in the given time. */
    long queueBound(double seconds) {
        return (long) Math.floor(seconds * capacity() + ROUNDING_ERROR);
    }

    private static int atLeastOne(double servers) {
        return Math.max(1, (int) Math.ceil(servers - ROUNDING_ERROR));
    }

    /** An obstacle is a sentence on why work is held up, whatever the servers could do. It leaves the waits unknown. */
    public Forecast forecast(long backlog, @Nullable Duration toleratedWait, @Nullable String obstacle) {
        boolean flows = obstacle == null && keepsUp();
        return new Forecast(
                arrivalRate(),
                arrivalVariation(),
                serviceSeconds(),
                serviceVariation(),
                servers(),
                capacity(),
                busy(),
                utilisation(),
                serversWanted(Station.MIN_HEADROOM),
                serversWanted(Station.AMPLE_HEADROOM),
                flows ? waitFactor() : null,
                flows ? waitSeconds() : null,
                flows ? secondsToDrain(backlog) : null,
                toleratedWait == null ? null : queueBound(Durations.seconds(toleratedWait)),
                obstacle == null ? warning() : obstacle);
    }

    private @Nullable String warning() {
        String utilisation = "Utilisation is " + Math.round(100 * utilisation()) + "%";
        if (!keepsUp()) {
            return utilisation + ": the backlog grows until writes are refused.";
        }
        return utilisation() > WARN_ABOVE
                ? utilisation + ": above 80%, a little more load makes waits much longer."
                : null;
    }
}
