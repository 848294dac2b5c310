package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Checker;
import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.Fault;
import dev.lastro.bench.chaos.model.FinalState;
import dev.lastro.bench.chaos.model.Form;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.chaos.model.Schedule;
import dev.lastro.bench.chaos.model.Schedule.Injection;
import dev.lastro.bench.chaos.model.Violation;
import dev.lastro.bench.rig.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** One chaos run, from starting the servers to the verdict. It moves on by events, so a slow machine only takes longer. */
final class Run {

    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final Form form;
    private final long seed;
    private final Schedule schedule;
    private final History history = new History();
    private final NoisyTenant noisy = new NoisyTenant();
    private final ChaosReport report = new ChaosReport(history);

    Run(Form form, long seed) {
        this.form = form;
        this.seed = seed;
        this.schedule = Schedule.of(form, seed);
    }

    /** Returns the violations; none if the run passed. */
    List<Violation> perform() {
        report.say("Seed " + seed + ": starting the servers and the processes");
        try (ChaosStack stack = new ChaosStack(form)) {
            report.say("The logs and the history go to " + stack.installation().logs());
            stack.open();
            try {
                disturb(stack);
                report.say("The faults are over; waiting for the lanes to drain");
                FinalState finalState = new FinalCheck(new Inspection(stack), history).await();
                return judge(finalState, noisy.lost(stack));
            } finally {
                report.saveHistory(stack.installation().logs());
            }
        }
    }

    static void await(String what, BooleanSupplier condition) {
        Waiting.until(what, TIMEOUT, condition);
    }

    private void disturb(ChaosStack stack) {
        FaultInjector injector = new FaultInjector(stack, history);
        int rounds = schedule.rounds().size();
        try (Traffic traffic = new Traffic(stack, history, seed, form.pace());
                ExecutorService operator = Executors.newVirtualThreadPerTaskExecutor()) {
            await("the first hits", () -> history.searchesWithHits().findAny().isPresent());
            for (int round = 0; round < rounds; round++) {
                report.say("Round " + (round + 1) + " of " + rounds);
                traffic.want(form.writes() * (round + 1) / rounds);
                noisy.burst(stack);
                if (round == schedule.rebuildRound()) {
                    Injection rebuild = new Injection(Fault.REBUILD_AND_SWITCH, Duration.ZERO, Duration.ZERO, 0);
                    operator.execute(() -> strike(injector, rebuild));
                }
                try (ExecutorService together = Executors.newVirtualThreadPerTaskExecutor()) {
                    schedule.rounds()
                            .get(round)
                            .forEach(injection -> together.execute(() -> strike(injector, injection)));
                }
                if (!Waiting.holdsWithin(TIMEOUT, traffic::isSatisfied)) {
                    report.say("The round's writes were not accepted in time");
                    return;
                }
            }
            if (!Waiting.holdsWithin(TIMEOUT, () -> unproven(List.of()).isEmpty())) {
                report.say("Too few receipts or hits came in time");
            }
        }
    }

    private void strike(FaultInjector injector, Injection injection) {
        Waiting.pause(injection.delay());
        long began = history.now();
        Event.InjectedFault strike;
        try {
            String evidence = injector.inflict(injection);
            strike = new Event.InjectedFault(began, history.now(), injection.fault(), true, evidence);
        } catch (RuntimeException e) {
            strike = new Event.InjectedFault(began, history.now(), injection.fault(), false, e.toString());
        }
        history.add(strike);
        report.say(injection.fault() + (strike.struck() ? " is over: " : " failed: ") + strike.evidence());
    }

    private List<Violation> unproven(List<Fault> planned) {
        return Checker.unproven(history, planned, form.writes(), form.searches());
    }

    private List<Violation> judge(FinalState finalState, Set<String> lostNoise) {
        List<Violation> violations = new ArrayList<>(Checker.broken(history, finalState));
        lostNoise.forEach(id -> violations.add(new Violation(
                Violation.Rule.LOST_WRITE, "The noisy tenant's " + id + " was accepted, and is not indexed")));
        if (!noisy.wasAccepted()) {
            violations.add(new Violation(Violation.Rule.UNPROVEN, "No write of the noisy tenant was accepted"));
        }
        violations.addAll(unproven(schedule.faults()));
        report.conclude(finalState, violations);
        return violations;
    }
}
