package dev.lastro.bench.chaos.model;

import static dev.lastro.bench.chaos.model.Fault.CRASH_POSTGRES;
import static dev.lastro.bench.chaos.model.Fault.FREEZE_API;
import static dev.lastro.bench.chaos.model.Fault.FREEZE_WORKER;
import static dev.lastro.bench.chaos.model.Fault.KILL_ALL_WORKERS;
import static dev.lastro.bench.chaos.model.Fault.KILL_API;
import static dev.lastro.bench.chaos.model.Fault.KILL_BROKER_NODE;
import static dev.lastro.bench.chaos.model.Fault.KILL_WORKER;
import static dev.lastro.bench.chaos.model.Fault.PROVIDER_FAILS;
import static dev.lastro.bench.chaos.model.Fault.PROVIDER_HANGS;
import static dev.lastro.bench.chaos.model.Fault.PROVIDER_THROTTLES;
import static dev.lastro.bench.chaos.model.Fault.RESTART_POSTGRES;

import java.time.Duration;
import java.util.List;

/**
 * The size of a run.
 *
 * @param writes how many must be accepted
 * @param searches how many must return hits
 * @param pace writes a second
 * @param beat the unit of the faults' delays and lengths
 * @param ofProcesses at most one for each round
 * @param ofDependencies one for each round
 */
public record Form(
        int brokerNodes,
        boolean hasReplica,
        int workers,
        int writes,
        int searches,
        int pace,
        Duration beat,
        List<Fault> ofProcesses,
        List<Fault> ofDependencies) {

    public static final Form FULL = new Form(
            3,
            false,
            2,
            10_000,
            500,
            100,
            Duration.ofSeconds(1),
            List.of(KILL_WORKER, KILL_WORKER, KILL_ALL_WORKERS, FREEZE_WORKER, KILL_API, FREEZE_API),
            List.of(
                    RESTART_POSTGRES,
                    CRASH_POSTGRES,
                    KILL_BROKER_NODE,
                    PROVIDER_HANGS,
                    PROVIDER_FAILS,
                    PROVIDER_THROTTLES));

    /** Ten times the writes and the same faults, with searches on a streaming replica. */
    public static final Form SOAK = new Form(
            FULL.brokerNodes,
            true,
            FULL.workers,
            100_000,
            FULL.searches,
            200,
            FULL.beat,
            FULL.ofProcesses,
            FULL.ofDependencies);

    /** It kills one process only, since a start costs more than all the other faults together. */
    public static final Form SHORT = new Form(
            1,
            false,
            1,
            400,
            30,
            40,
            Duration.ofMillis(100),
            List.of(KILL_WORKER, FREEZE_WORKER, FREEZE_API),
            List.of(RESTART_POSTGRES, PROVIDER_HANGS, PROVIDER_FAILS, PROVIDER_THROTTLES));
}
