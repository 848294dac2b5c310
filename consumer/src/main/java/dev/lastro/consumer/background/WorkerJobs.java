package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.lane.AccessAnnouncer;
import dev.lastro.consumer.lane.BackpressureNotices;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.runtime.job.Scheduler;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Component;

/** All that a worker repeats beside its lanes. Each job needs PostgreSQL, and rests while that is down. */
@Component
public record WorkerJobs(
        DatabaseGate database,
        AccessAnnouncer announcer,
        BackpressureNotices notices,
        DeadQueueDrain deadQueue,
        LetterRetryJob letterRetries,
        ReindexJob reindexJob,
        GenerationUpkeep generations,
        VectorIndexJob vectorIndexes,
        VacuumJob vacuum,
        StatisticsJob statistics,
        ExpiryJob expiry) {

    public void scheduleOn(Scheduler scheduler) {
        BiConsumer<String, PeriodicJob> repeat = (name, job) -> scheduler.repeat(name, job.onlyWhile(database::isOpen));
        repeat.accept("announcer", announcer::announceHeld);
        repeat.accept("backpressure", notices::send);
        repeat.accept("dead-queue", deadQueue::drainOne);
        repeat.accept("letter-retries", letterRetries::retryWaiting);
        repeat.accept("suspects", letterRetries::trySuspects);
        for (int i = 0; i < ReindexJob.THREADS; i++) {
            repeat.accept("reindex-" + i, reindexJob::reindexSome);
        }
        repeat.accept("finishing", generations::finishLoaded);
        repeat.accept("dropping", generations::removeDropped);
        repeat.accept("vector-indexes", vectorIndexes::buildMissing);
        repeat.accept("vacuum", vacuum::vacuumTables);
        repeat.accept("compaction", vacuum::compactPassages);
        repeat.accept("corpus-sizes", statistics::sumChanges);
        repeat.accept("term-counts", statistics::countTerms);
        repeat.accept("reanalysis", statistics::reanalyse);
        repeat.accept("expiry", expiry::removeExpired);
    }
}
