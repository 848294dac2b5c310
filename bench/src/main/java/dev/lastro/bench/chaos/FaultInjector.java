package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.chaos.model.Schedule.Injection;
import dev.lastro.bench.rig.ServerProcess;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.NoReplyException;
import dev.lastro.protocol.Lane;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import dev.lastro.testing.servers.Broker;
import dev.lastro.testing.servers.BrokerCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Inflicts a fault, holds it until there is evidence that it struck, and undoes it. */
record FaultInjector(ChaosStack stack, History history) {

    private static final Duration PROBE_TIMEOUT = Duration.ofMillis(500);
    private static final int SERVER_ERROR = 500;
    private static final int TOO_MANY_REQUESTS = 429;

    /** Returns the evidence, or throws if none came. */
    String inflict(Injection injection) {
        return switch (injection.fault()) {
            case KILL_WORKER -> killWorkers(injection, List.of(stack.workers().get(injection.worker())));
            case KILL_ALL_WORKERS -> killWorkers(injection, stack.workers());
            case FREEZE_WORKER -> {
                awaitWork(injection);
                yield freeze(injection, stack.workers().get(injection.worker())) + ", with documents in hand";
            }
            case KILL_API -> killApi(injection);
            case FREEZE_API -> freeze(injection, stack.api());
            case RESTART_POSTGRES -> stopPostgres(injection, stack.postgres()::stop);
            case CRASH_POSTGRES -> stopPostgres(injection, stack.postgres()::crash);
            case KILL_BROKER_NODE -> killLeader(injection);
            case PROVIDER_HANGS -> injectProviderFault(injection, MockProvider::hang, FaultInjector::hasTimedOut);
            case PROVIDER_FAILS -> failProviders(injection, ProviderFault.status(SERVER_ERROR));
            case PROVIDER_THROTTLES ->
                failProviders(injection, ProviderFault.status(TOO_MANY_REQUESTS).withRetryAfter(Duration.ofSeconds(1)));
            case REBUILD_AND_SWITCH -> new Rebuild(stack, history).run();
        };
    }

    private String killWorkers(Injection injection, List<ServerProcess> workers) {
        awaitWork(injection);
        hold(
                injection,
                () -> workers.forEach(ServerProcess::kill),
                () -> workers.stream().noneMatch(FaultInjector::answers),
                () -> workers.forEach(ServerProcess::start));
        workers.forEach(ServerProcess::awaitReady);
        return "killed " + workers.size() + " with documents in hand";
    }

    private String killApi(Injection injection) {
        long since = history.now();
        hold(injection, stack.api()::kill, () -> searchGot(Traffic.NO_REPLY, since), stack.api()::start);
        stack.api().awaitReady();
        return "clients got no reply";
    }

    private String freeze(Injection injection, ServerProcess process) {
        hold(injection, process::freeze, () -> process.isAlive() && !answers(process), process::thaw);
        process.awaitReady();
        return "it did not answer its probe";
    }

    private String stopPostgres(Injection injection, Runnable stop) {
        long since = history.now();
        hold(injection, stop, () -> searchGot("database_unavailable", since), stack.postgres()::start);
        return "searches got database_unavailable";
    }

    private String killLeader(Injection injection) {
        BrokerCluster cluster = stack.cluster();
        BrokerCluster.Replicas before = cluster.replicasOf(Lane.LIVE.queue());
        if (before.members().size() != cluster.nodes().size()) {
            throw new IllegalStateException("The live lane is not on every node: " + before);
        }
        Broker node = cluster.nodes().getFirst();
        long since = history.now();
        BooleanSupplier failedOver = () -> {
            String leader = cluster.replicasOf(Lane.LIVE.queue()).leader();
            long now = history.now();
            boolean moved = before.members().contains(leader) && !leader.equals(before.leader());
            if (moved) {
                Run.await("a confirm from the other nodes", () -> queuedSince(now));
            }
            return moved;
        };
        hold(injection, node::crash, failedOver, node::start);
        long cut = history.all(Event.Sent.class)
                .filter(sent -> sent.ended() > since && sent.reply().equals("broker_unavailable"))
                .count();
        return "another node took the lead and confirmed writes; " + cut + " got broker_unavailable";
    }

    private String failProviders(Injection injection, ProviderFault failure) {
        return injectProviderFault(
                injection, provider -> provider.failAll(failure), call -> call.status() == failure.status());
    }

    private String injectProviderFault(Injection injection, Consumer<MockProvider> upset, Predicate<Call> suffered) {
        Providers providers = stack.providers();
        awaitWork(injection);
        Instant since = Instant.now();
        hold(
                injection,
                () -> providers.each(upset),
                () -> providers.workersCallsSince(since).anyMatch(suffered),
                providers::heal);
        return "it began with documents in hand, and hit the workers' calls";
    }

    private void awaitWork(Injection injection) {
        Run.await("the worker to have work in hand", () -> stack.providers().isServing(injection.worker()));
    }

    private static void hold(Injection injection, Runnable inflict, BooleanSupplier evidence, Runnable undo) {
        inflict.run();
        try {
            Waiting.pause(injection.length());
            Run.await("evidence of the fault", evidence);
        } finally {
            undo.run();
        }
    }

    private boolean searchGot(String reply, long since) {
        return history.all(Event.Unanswered.class)
                .anyMatch(search -> search.ended() > since && search.reply().equals(reply));
    }

    private boolean queuedSince(long time) {
        return history.all(Event.Sent.class).anyMatch(sent -> sent.began() > time && sent.ack() == Event.Ack.QUEUED);
    }

    private static boolean hasTimedOut(Call call) {
        return call.status() == 0 && call.started().plus(Providers.TIMEOUT).isBefore(Instant.now());
    }

    private static boolean answers(ServerProcess process) {
        try {
            process.client().withTimeout(PROBE_TIMEOUT).readiness();
            return true;
        } catch (NoReplyException e) {
            return false;
        }
    }
}
