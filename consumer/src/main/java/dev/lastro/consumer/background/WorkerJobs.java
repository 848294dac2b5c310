package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.lane.AccessAnnouncer;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.runtime.job.Scheduler;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** All that a worker repeats beside its lanes. Each job needs PostgreSQL, and rests while that is down. */
@Component
public record WorkerJobs(
        DatabaseGate database,
        AccessAnnouncer announcer,
        DeadQueueDrain deadQueue,
        Redrive redrive,
        Reconciler reconciler,
        GenerationUpkeep generations,
        Tidying tidying) {

    public void scheduleOn(Scheduler scheduler) {
        BiConsumer<String, PeriodicJob> repeat = (name, job) -> scheduler.repeat(name, job.onlyWhile(database::isOpen));
        repeat.accept("announcer", announcer::announceHeld);
        repeat.accept("dead-queue", deadQueue::drainOne);
        repeat.accept("redrive", redrive::retryWaiting);
        repeat.accept("suspects", redrive::trySuspects);
        for (int i = 0; i < Reconciler.THREADS; i++) {
            repeat.accept("reconciler-" + i, reconciler::reindexSome);
        }
        repeat.accept("finishing", generations::finishLoaded);
        repeat.accept("dropping", generations::removeDropped);
        repeat.accept("restoring-indexes", generations::restoreIndexes);
        repeat.accept("tidying", tidying::removeExpired);
    }
}
