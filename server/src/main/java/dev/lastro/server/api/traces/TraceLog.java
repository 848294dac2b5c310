package dev.lastro.server.api.traces;

import dev.lastro.client.model.TraceRecord;
import dev.lastro.index.trace.Traces;
import dev.lastro.runtime.job.PeriodicJob;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.stereotype.Component;

/** Writes traces in batches. When PostgreSQL cannot keep up they are dropped and counted; no request waits for one. */
@Component
class TraceLog implements PeriodicJob {
    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final Duration BETWEEN_EXPIRIES = Duration.ofMinutes(1);
    private static final int MAX_WAITING = 10_000;
    private static final int BATCH = 1_000;

    private final BlockingQueue<TraceRecord> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final Lock writing = new ReentrantLock();
    private final Traces traces;
    private final TraceSettings settings;
    private final Counter dropped;
    private final Clock clock;
    private Instant nextExpiry = Instant.MIN;

    TraceLog(Traces traces, TraceSettings settings, MeterRegistry meters, Clock clock) {
        this.traces = traces;
        this.settings = settings;
        this.dropped = meters.counter("lastro.traces.dropped");
        this.clock = clock;
    }

    void add(TraceRecord trace) {
        if (!waiting.offer(trace)) {
            dropped.increment();
        }
    }

    @Override
    public Duration run() {
        write();
        if (clock.instant().isAfter(nextExpiry) && !traces.expire(settings.retention(), settings.maxCount())) {
            nextExpiry = clock.instant().plus(BETWEEN_EXPIRIES);
        }
        return INTERVAL;
    }

    @Override
    public void finish() {
        write();
    }

    /** Returns once the traces of this process's earlier requests can be read. */
    void write() {
        writing.lock();
        try {
            for (int left = waiting.size(); left > 0; left -= BATCH) {
                writeBatch();
            }
        } finally {
            writing.unlock();
        }
    }

    private void writeBatch() {
        List<TraceRecord> batch = new ArrayList<>();
        waiting.drainTo(batch, BATCH);
        try {
            traces.add(batch);
        } catch (RuntimeException e) {
            dropped.increment(batch.size());
            throw e;
        }
    }
}
