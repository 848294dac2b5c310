package dev.lastro.consumer;

import dev.lastro.consumer.background.LetterRetryJob;
import dev.lastro.consumer.background.WorkerJobs;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.gate.ModelGates;
import dev.lastro.consumer.lane.LaneSupervisor;
import dev.lastro.consumer.lane.LaneWorker;
import dev.lastro.consumer.lane.Lanes;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.runtime.job.Scheduler;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Starts the worker's passes, and stops them in the order that loses no finished work. */
@Component
public class Worker implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Worker.class);

    /** For each lane. Two, so that removing a huge document holds up no other delete. */
    private static final int DELETE_THREADS = 2;

    private final WorkerSettings settings;
    private final Lanes lanes;
    private final DatabaseGate database;
    private final ModelGates models;
    private final Heartbeat heartbeat;
    private final LetterRetryJob letterRetries;
    private final WorkerJobs jobs;
    private final Scheduler work = new Scheduler();
    private final Scheduler upkeep = new Scheduler();
    private volatile boolean running;

    Worker(
            WorkerSettings settings,
            Lanes lanes,
            DatabaseGate database,
            ModelGates models,
            Heartbeat heartbeat,
            LetterRetryJob letterRetries,
            WorkerJobs jobs) {
        this.settings = settings;
        this.lanes = lanes;
        this.database = database;
        this.models = models;
        this.heartbeat = heartbeat;
        this.letterRetries = letterRetries;
        this.jobs = jobs;
    }

    /** Whether its gate is open and every lane that it should be consuming has its consumers. */
    public boolean isReady() {
        return running && database.isOpen() && consumersAttached();
    }

    public boolean consumersAttached() {
        return lanes.supervisors().stream().allMatch(LaneSupervisor::isAttachedOrPaused);
    }

    /** Whether a pass has died of an error that it could not survive. Only a restart mends that. */
    public boolean isStuck() {
        return work.hasFailed() || upkeep.hasFailed();
    }

    @Override
    public void start() {
        running = true;
        upkeep.repeat("database-gate", database::probe);
        upkeep.repeat("heartbeat", heartbeat::beat);
        for (LaneWorker lane : lanes.all()) {
            String name = lane.lane().routingKey();
            // It outlasts the work, so that in a shutdown a lane that is done need not wait for the other.
            upkeep.repeat(name + "-consumers", lane.supervisor()::supervise);
            work.repeat(name + "-bypass", lane::workAround);
            for (int i = 0; i < DELETE_THREADS; i++) {
                work.repeat(name + "-deletes-" + i, lane::deleteOnce);
            }
            work.repeat(name + "-newcomers", lane::serveNewcomers);
            work.repeat(name + "-deferral", lane::deferExcess);
            for (int i = 0; i < settings.share(lane.lane()).concurrency(); i++) {
                work.repeat(name + "-" + i, lane::workOnce);
            }
        }
        jobs.scheduleOn(work);
    }

    /** Takes no more work, finishes and acknowledges what is in hand, and only then gives the rest back. */
    @Override
    public void stop() {
        running = false;
        lanes.supervisors().forEach(LaneSupervisor::closeIntake);
        work.stop(settings.drainTimeout());
        lanes.supervisors().forEach(LaneSupervisor::detach);
        upkeep.stop(Duration.ZERO);
        models.close();
        try {
            // What killed a pass may be a letter that it held, and only a lease left behind counts that against it.
            if (!isStuck()) {
                letterRetries.releaseAll();
            }
            heartbeat.leave();
        } catch (FailureException e) {
            log.warn("Could not sign off; other workers will take over this one's letters shortly: {}", e.getMessage());
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
