package dev.lastro.server.api.status;

import dev.lastro.measures.capacity.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** A lane's recent depths. Workers see only the arrivals that they have reached; the rest show as growth. */
final class DepthHistory {

    static final Duration KEPT = Duration.ofMinutes(1);

    private record Sample(Instant at, long depth) {}

    private final Deque<Sample> samples = new ArrayDeque<>();

    synchronized void add(Instant at, long depth) {
        samples.add(new Sample(at, depth));
        samples.removeIf(sample -> sample.at().isBefore(at.minus(KEPT)));
    }

    /** Messages a second, over the period or as much of it as is known. Negative while the lane drains. */
    synchronized double growth(Duration period) {
        if (samples.size() < 2) {
            return 0;
        }
        Sample last = samples.getLast();
        Sample first = samples.reversed().stream()
                .filter(sample -> sample.at().isBefore(last.at().minus(period)))
                .findFirst()
                .orElse(samples.getFirst());
        return (last.depth() - first.depth()) / Math.max(1, Durations.seconds(Duration.between(first.at(), last.at())));
    }
}
