package dev.lastro.server.api.admin;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.GenerationState;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.Generations;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.server.api.error.ApiException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/** Moves a collection's alias, to a generation that is whole and has passed the gate. */
@Component
class AliasSwitcher {

    /** Under steady writes a generation is often a few documents behind, and catches up within a pass or two. */
    private static final Duration CATCH_UP = Duration.ofSeconds(15);

    /** How long workers go on favouring the generation after the switch last asked them to. */
    private static final Duration PRESSURE = Duration.ofSeconds(2);

    private static final Duration RECHECK = Duration.ofMillis(50);

    private final Generations generations;
    private final ReindexQueue reindexQueue;
    private final QualityGate gate;
    private final Clock clock;

    AliasSwitcher(Generations generations, ReindexQueue reindexQueue, QualityGate gate, Clock clock) {
        this.generations = generations;
        this.reindexQueue = reindexQueue;
        this.gate = gate;
        this.clock = clock;
    }

    /** Returns the gate's verdict; empty if it was not asked. */
    Optional<GateVerdict> switchTo(CollectionView collection, Generation target, boolean force) {
        if (target.state() == GenerationState.ACTIVE) {
            return Optional.empty();
        }
        if (target.state() == GenerationState.BUILDING) {
            throw behind(collection, target, "is still being built");
        }
        awaitOrRefuse(collection, target, () -> !reindexQueue.any(target.id()));
        Optional<GateVerdict> verdict = force ? Optional.empty() : Optional.of(gate.judge(collection, target));
        if (verdict.isPresent() && !verdict.get().passed()) {
            throw ApiException.failedGate(verdict.get());
        }
        awaitOrRefuse(collection, target, () -> generations.activate(collection.name(), target.id()));
        return verdict;
    }

    private void awaitOrRefuse(CollectionView collection, Generation target, BooleanSupplier done) {
        Instant deadline = clock.instant().plus(CATCH_UP);
        while (!holds(done)) {
            reindexQueue.await(target.id(), PRESSURE);
            if (clock.instant().isAfter(deadline) || !paused()) {
                throw behind(collection, target, "has not caught up with the writes");
            }
        }
    }

    private static boolean holds(BooleanSupplier condition) {
        try {
            return condition.getAsBoolean();
        } catch (OutdatedException e) {
            return false;
        }
    }

    private static boolean paused() {
        try {
            Thread.sleep(RECHECK);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private ApiException behind(CollectionView collection, Generation target, String state) {
        ReindexQueue.Backlog backlog = reindexQueue.backlog(collection.id(), target.id());
        String failing =
                backlog.error() == null ? "" : "; " + backlog.failing() + " of them fail, such as " + backlog.error();
        return new ApiException(
                ErrorCode.GENERATION_BEHIND,
                "Generation %d %s: it lacks %d of %d documents%s"
                        .formatted(target.id(), state, backlog.pending(), backlog.documents(), failing));
    }
}
