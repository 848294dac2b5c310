package dev.lastro.runtime.job;

import dev.lastro.index.database.Outages;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats jobs, each on a thread of its own, until it is stopped. */
public final class Scheduler {

    private static final Logger log = LoggerFactory.getLogger(Scheduler.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private volatile boolean failed;

    /**
     * Platform threads, since there are few and they also tokenise and parse: virtual threads are not preempted, and a
     * busy one would hold up the heartbeat.
     */
    public void repeat(String name, PeriodicJob job) {
        Thread thread = Thread.ofPlatform().daemon().name("lastro-" + name).unstarted(() -> loop(name, job));
        thread.setUncaughtExceptionHandler((dead, error) -> {
            failed = true;
            log.error("The job {} has died", name, error);
        });
        threads.add(thread);
        thread.start();
    }

    /** Lets the rounds under way end, and interrupts those that outlast the grace. */
    public void stop(Duration grace) {
        stopping.countDown();
        long deadline = System.nanoTime() + grace.toNanos();
        try {
            for (Thread thread : threads) {
                if (!thread.join(Duration.ofNanos(deadline - System.nanoTime()))) {
                    thread.interrupt();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public boolean hasFailed() {
        return failed;
    }

    private void loop(String name, PeriodicJob job) {
        try {
            Duration pause = Duration.ZERO;
            while (!stopping.await(pause.toNanos(), TimeUnit.NANOSECONDS)) {
                pause = runOnce(name, job);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Duration runOnce(String name, PeriodicJob job) {
        try {
            return job.run();
        } catch (RuntimeException e) {
            // An outage is logged once, by whatever watches that dependency.
            boolean outage = e instanceof ClassifiedFailure known ? known.isOutage() : Outages.isOutage(e);
            if (!outage) {
                log.warn("The job {} failed and will run again", name, e);
            }
            return AFTER_FAILURE;
        }
    }
}
