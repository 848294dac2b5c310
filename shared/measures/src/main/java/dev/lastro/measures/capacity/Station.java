package dev.lastro.measures.capacity;

/**
 * Identical servers behind one queue. Rates are per second, and a variation is a standard deviation over its mean: 0
 * for clockwork, 1 for chance.
 */
public record Station(
        double arrivalRate, double arrivalVariation, double serviceSeconds, double serviceVariation, int servers) {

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
}
