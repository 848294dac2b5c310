package dev.lastro.models.onnx;

import dev.lastro.models.Urgency;
import java.util.Comparator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The threads on which all of a process's ONNX models run: one a core for passages, and as many again for queries.
 * They are platform threads because a native call would pin a virtual thread's carrier, and starve the rest.
 */
final class InferenceExecutor implements AutoCloseable {
    /** About a second of work for a thread. A query that would wait longer is better answered from keywords. */
    private static final int WAITING_QUERIES_PER_THREAD = 128;

    private final AtomicLong arrivals = new AtomicLong();
    private final ThreadPoolExecutor passages;
    private final ThreadPoolExecutor queries;

    InferenceExecutor(int threads) {
        Comparator<Runnable> order = Comparator.comparing(task -> (Turn<?>) task, Turn.ORDER);
        // Callers wait for their passages, so the number of callers bounds this queue.
        this.passages = pool("embed-passage-", threads, new PriorityBlockingQueue<>(threads, order));
        this.queries = pool("embed-query-", threads, new ArrayBlockingQueue<>(threads * WAITING_QUERIES_PER_THREAD));
    }

    <T> Future<T> passage(Urgency urgency, Callable<T> work) {
        Turn<T> turn = new Turn<>(work, urgency, arrivals.getAndIncrement());
        passages.execute(turn);
        return turn;
    }

    <T> Future<T> query(Callable<T> work) {
        return queries.submit(work);
    }

    /** Cancels the work that has not started, so that nobody waits for it. */
    @Override
    public void close() {
        passages.shutdownNow().forEach(InferenceExecutor::cancel);
        queries.shutdownNow().forEach(InferenceExecutor::cancel);
    }

    private static void cancel(Runnable task) {
        ((Future<?>) task).cancel(false);
    }

    private static ThreadPoolExecutor pool(String name, int threads, BlockingQueue<Runnable> queue) {
        ThreadFactory factory = Thread.ofPlatform().name(name, 1).daemon().factory();
        return new ThreadPoolExecutor(threads, threads, 0, TimeUnit.SECONDS, queue, factory);
    }

    private static final class Turn<T> extends FutureTask<T> {
        static final Comparator<Turn<?>> ORDER =
                Comparator.<Turn<?>, Urgency>comparing(turn -> turn.urgency).thenComparingLong(turn -> turn.arrival);

        private final Urgency urgency;
        private final long arrival;

        Turn(Callable<T> work, Urgency urgency, long arrival) {
            super(work);
            this.urgency = urgency;
            this.arrival = arrival;
        }
    }
}
