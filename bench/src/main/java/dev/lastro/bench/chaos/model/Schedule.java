package dev.lastro.bench.chaos.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The faults of a run, which depend on its form and seed alone.
 *
 * @param rounds in each, a fault of a process and one of a dependency are started together
 * @param rebuildRound the round with which the rebuild begins; it goes on through those that follow
 */
public record Schedule(List<List<Injection>> rounds, int rebuildRound) {

    private static final int LONGEST_DELAY_BEATS = 5;

    /**
     * One fault of a round.
     *
     * @param delay from the start of the round
     * @param length how long it lasts at least
     * @param worker the one that it hits, if it hits one
     */
    public record Injection(Fault fault, Duration delay, Duration length, int worker) {}

    public static Schedule of(Form form, long seed) {
        RandomGenerator random = new SplittableRandom(seed).split();
        List<Fault> ofProcesses = shuffled(form.ofProcesses(), random);
        List<Fault> ofDependencies = shuffled(form.ofDependencies(), random);
        List<List<Injection>> rounds = IntStream.range(0, ofDependencies.size())
                .mapToObj(round -> Stream.of(ofProcesses, ofDependencies)
                        .filter(faults -> round < faults.size())
                        .map(faults -> injection(faults.get(round), form, random))
                        .toList())
                .toList();
        return new Schedule(rounds, random.nextInt(1, rounds.size() / 2 + 1));
    }

    /** Every fault that has to strike, as often as it has to. */
    public List<Fault> faults() {
        return Stream.concat(
                        rounds.stream().flatMap(List::stream).map(Injection::fault),
                        Stream.of(Fault.REBUILD_AND_SWITCH))
                .toList();
    }

    private static Injection injection(Fault fault, Form form, RandomGenerator random) {
        int beats = switch (fault) {
            // Until the broker has missed its heartbeats, so that it wakes with work that others have done since.
            case FREEZE_WORKER -> random.nextInt(31, 36);
            case KILL_WORKER, KILL_ALL_WORKERS, KILL_API -> random.nextInt(0, 3);
            default -> random.nextInt(4, 10);
        };
        return new Injection(
                fault,
                form.beat().multipliedBy(random.nextInt(1, LONGEST_DELAY_BEATS + 1)),
                form.beat().multipliedBy(beats),
                random.nextInt(form.workers()));
    }

    private static List<Fault> shuffled(List<Fault> faults, RandomGenerator random) {
        List<Fault> copy = new ArrayList<>(faults);
        Collections.shuffle(copy, random);
        return copy;
    }
}
