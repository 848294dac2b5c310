package dev.lastro.index.fleet;

import dev.lastro.protocol.Lane;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A worker's account of itself, sent with each heartbeat. */
public record WorkerReport(List<LaneReport> lanes, List<GateReport> gates, Map<String, String> breakers, Build build) {

    /**
     * What the worker runs.
     *
     * @param models the names of the embedding models that its settings have
     */
    public record Build(String release, String java, Set<String> models) {}

    /**
     * The worker's share of one lane.
     *
     * @param limit how much of its concurrency slow start admits now
     * @param oldestHeld when the oldest message that it holds was sent; null if it holds none
     */
    public record LaneReport(
            Lane lane,
            int concurrency,
            int limit,
            int held,
            @Nullable Instant oldestHeld,
            Load load) {}

    /**
     * The gate in front of one model, of PostgreSQL while that refuses writes, or of the parsers while none can start.
     *
     * @param reason why work that needs it is waiting; null if none is
     */
    public record GateReport(
            String dependency,
            boolean open,
            int limit,
            @Nullable String reason) {

        public static final String PARSER = "parser";
    }

    /**
     * The lane's recent work.
     *
     * @param seconds the length of the period measured
     * @param service the time that each finished document kept one of the lane's threads busy
     * @param gaps the time between the sending of consecutive messages
     * @param processorSeconds the processor time that the finished documents took, on any of the worker's threads
     * @param processors how many the worker has, for both lanes
     */
    public record Load(double seconds, Moments service, Moments gaps, double processorSeconds, int processors) {}

    /** Enough about a sample of durations, in seconds, to add it to others and still know its mean and spread. */
    public record Moments(long count, double sum, double sumOfSquares) {

        public static final Moments NONE = new Moments(0, 0, 0);

        public static Moments of(long count, double each) {
            return new Moments(count, count * each, count * each * each);
        }

        public Moments plus(Moments other) {
            return new Moments(count + other.count, sum + other.sum, sumOfSquares + other.sumOfSquares);
        }

        public double mean() {
            return count == 0 ? 0 : sum / count;
        }

        /** The standard deviation over the mean: 0 for clockwork, 1 for chance. */
        public double variation() {
            double mean = mean();
            return mean == 0 ? 0 : Math.sqrt(Math.max(0, sumOfSquares / count - mean * mean)) / mean;
        }
    }
}
