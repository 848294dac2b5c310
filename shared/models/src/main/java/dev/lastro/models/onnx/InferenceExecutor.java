package dev.lastro.models.onnx;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.Urgency;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * The threads on which all of a process's ONNX models run: one a core for passages, and as many again for queries, for reranking and for claims, so that no kind waits in line behind another.
 * They are platform threads because a native call would pin a virtual thread's carrier, and starve the rest.
 */
final class InferenceExecutor implements AutoCloseable {
    /** About a second of work for a thread. A query that would wait longer is better answered from keywords. */
    private static final int WAITING_QUERIES_PER_THREAD = 128;

    /** About as much for a cross-encoder, which reads a whole passage for each pair. */
    private static final int WAITING_PAIRS_PER_THREAD = 40;

    /** A few seconds of work for an entailment model, which is larger. */
    private static final int WAITING_CLAIMS_PER_THREAD = 24;

    private final AtomicLong arrivals = new AtomicLong();

    /** Start-time fair queueing: an owner's passage goes in the round after its last one, or else in the current round. */
    private final Map<Owner, Long> lastRounds = new HashMap<>();

    private final Map<Urgency, Long> currentRounds = new EnumMap<>(Urgency.class);

    private final ThreadPoolExecutor passages;
    private final ThreadPoolExecutor queries;
    private final ThreadPoolExecutor pairs;
    private final ThreadPoolExecutor claims;

    InferenceExecutor(int threads) {
        Comparator<Runnable> order = Comparator.comparing(task -> (Turn<?>) task, Turn.ORDER);
        // Callers wait for their passages, so the number of callers bounds this queue.
        this.passages = pool("embed-passage-", threads, new PriorityBlockingQueue<>(threads, order));
        this.queries = pool("embed-query-", threads, new ArrayBlockingQueue<>(threads * WAITING_QUERIES_PER_THREAD));
        this.pairs = pool("rerank-", threads, new ArrayBlockingQueue<>(threads * WAITING_PAIRS_PER_THREAD));
        this.claims = pool("verify-", threads, new ArrayBlockingQueue<>(threads * WAITING_CLAIMS_PER_THREAD));
    }

    /** Submits all the work, and returns its results in order. Whatever has not started is cancelled on a failure. */
    static <T> List<T> runAll(
            String model, List<Callable<T>> work, Function<Callable<T>, Future<T>> submit, Duration timeout) {
        long began = System.nanoTime();
        List<Future<T>> tasks = new ArrayList<>();
        try {
            work.forEach(task -> tasks.add(submit.apply(task)));
            List<T> results = new ArrayList<>();
            for (Future<T> task : tasks) {
                results.add(task.get(
                        TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - began), TimeUnit.NANOSECONDS));
            }
            return results;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            throw new ModelException(model, Kind.TIMEOUT, "no result within " + timeout.toMillis() + " ms");
        } catch (RejectedExecutionException | CancellationException e) {
            throw new ModelException(model, Kind.BUSY, "too many calls are waiting, or the process is stopping");
        } catch (InterruptedException e) {
            throw ModelException.interrupted(model);
        } finally {
            tasks.forEach(task -> task.cancel(false));
        }
    }

    <T> Future<T> claim(Callable<T> work) {
        return claims.submit(work);
    }

    <T> Future<T> pair(Callable<T> work) {
        return pairs.submit(work);
    }

    <T> Future<T> passage(Urgency urgency, String owner, Callable<T> work) {
        Owner its = new Owner(urgency, owner);
        long round = nextRound(its);
        Callable<T> counted = () -> {
            begin(its, round);
            return work.call();
        };
        Turn<T> turn = new Turn<>(counted, urgency, round, arrivals.getAndIncrement());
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
        pairs.shutdownNow().forEach(InferenceExecutor::cancel);
        claims.shutdownNow().forEach(InferenceExecutor::cancel);
    }

    private synchronized long nextRound(Owner owner) {
        long current = currentRounds.getOrDefault(owner.urgency(), 0L);
        return lastRounds.merge(owner, current, (last, now) -> Math.max(last + 1, now));
    }

    private synchronized void begin(Owner owner, long round) {
        currentRounds.merge(owner.urgency(), round, Math::max);
        lastRounds.remove(owner, round);
    }

    private static void cancel(Runnable task) {
        ((Future<?>) task).cancel(false);
    }

    private static ThreadPoolExecutor pool(String name, int threads, BlockingQueue<Runnable> queue) {
        ThreadFactory factory = Thread.ofPlatform().name(name, 1).daemon().factory();
        return new ThreadPoolExecutor(threads, threads, 0, TimeUnit.SECONDS, queue, factory);
    }

    private record Owner(Urgency urgency, String name) {}

    private static final class Turn<T> extends FutureTask<T> {
        static final Comparator<Turn<?>> ORDER = Comparator.<Turn<?>, Urgency>comparing(turn -> turn.urgency)
                .thenComparingLong(turn -> turn.round)
                .thenComparingLong(turn -> turn.arrival);

        private final Urgency urgency;
        private final long round;
        private final long arrival;

        Turn(Callable<T> work, Urgency urgency, long round, long arrival) {
            super(work);
            this.urgency = urgency;
            this.round = round;
            this.arrival = arrival;
        }
    }
}
