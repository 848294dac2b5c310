package dev.lastro.runtime;

import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.runtime.job.Scheduler;
import java.time.Duration;
import java.util.List;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Runs the checks on PostgreSQL and RabbitMQ, so that a process starts whether or not they are there, and the jobs. */
@Component
class RuntimeLifecycle implements SmartLifecycle {

    private final DatabaseHealth database;
    private final Queues queues;
    private final List<PeriodicJob> jobs;
    private final Scheduler scheduler = new Scheduler();
    private volatile boolean running;

    RuntimeLifecycle(DatabaseHealth database, Queues queues, List<PeriodicJob> jobs) {
        this.database = database;
        this.queues = queues;
        this.jobs = jobs;
    }

    @Override
    public void start() {
        running = true;
        scheduler.repeat("postgres-check", database::check);
        scheduler.repeat("rabbitmq-check", queues::check);
        jobs.forEach(job -> scheduler.repeat(job.getClass().getSimpleName(), job.onlyWhile(database::isUp)));
    }

    @Override
    public void stop() {
        running = false;
        scheduler.stop(Duration.ofSeconds(1));
        if (database.isUp()) {
            jobs.forEach(PeriodicJob::finish);
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** First to start and last to stop. */
    @Override
    public int getPhase() {
        return 0;
    }
}
