package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.chaos.model.Key;
import dev.lastro.bench.chaos.model.PlannedWrite;
import dev.lastro.bench.chaos.model.Request;
import dev.lastro.bench.chaos.model.VersionSequence;
import dev.lastro.bench.chaos.model.Workload;
import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.bench.rig.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The clients: writes and searches that go on until this is closed. Writes come at full pace until enough have been
 * accepted, and then trickle, so that a fault always has something to strike and a slow machine is not buried.
 */
final class Traffic implements AutoCloseable {

    static final String NO_REPLY = "no reply";

    private static final int REQUESTS_AT_ONCE = 64;
    private static final int TRICKLE = 10;
    private static final int ORDERED_SENDERS = 3;
    private static final int LONGEST_ORDERED_LIFE = 10;

    /** Apart from the workload's ids. */
    private static final int FIRST_ORDERED_ID = 1_000_000;

    private static final Duration BETWEEN_SEARCHES = Duration.ofMillis(150);

    private final History history;
    private final HttpSender http;
    private final ProducerSender producer;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Semaphore places = new Semaphore(REQUESTS_AT_ONCE);
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    private volatile @Nullable Key lastWritten;
    private volatile @Nullable Key lastSettled;
    private final AtomicInteger orderedIds = new AtomicInteger(FIRST_ORDERED_ID);
    private volatile @Nullable Key lastDenied;
    private volatile int wanted;
    private volatile boolean closed;

    Traffic(ChaosStack stack, History history, long seed, int pace) {
        this.history = history;
        this.http = new HttpSender(stack);
        this.producer = new ProducerSender(BrokerLogin.of(stack.installation()));
        Workload workload = new Workload(seed);
        repeat(() -> write(workload.next(), pace));
        SplittableRandom random = new SplittableRandom(seed);
        // One races the writes under way, one looks where a receipt has made a promise, and one where access narrowed.
        SearchTraffic racing = new SearchTraffic(stack, history, random.split());
        SearchTraffic following = new SearchTraffic(stack, history, random.split());
        repeat(() -> search(racing, lastWritten));
        repeat(() -> search(following, lastSettled));
        SearchTraffic excluded = new SearchTraffic(stack, history, random.split());
        repeat(() -> search(excluded, lastDenied));
        for (int sender = 0; sender < ORDERED_SENDERS; sender++) {
            SplittableRandom own = random.split();
            repeat(() -> writeInOrder(own, pace));
        }
    }

    /** Keeps to the full pace until this many writes in all have been accepted. */
    void want(int writes) {
        wanted = writes;
    }

    boolean isSatisfied() {
        return accepted.get() >= wanted;
    }

    /** Waits for every reply. Throws if a client broke, since the history then has a hole. */
    @Override
    public void close() {
        closed = true;
        threads.close();
        places.acquireUninterruptibly(REQUESTS_AT_ONCE);
        producer.close();
        RuntimeException broke = failure.get();
        if (broke != null) {
            throw broke;
        }
    }

    private void write(Request request, int pace) {
        places.acquireUninterruptibly();
        Thread.startVirtualThread(() -> {
            try {
                guarded(() -> send(request));
            } finally {
                places.release();
            }
        });
        Waiting.pause(Duration.ofSeconds(request.writes().size()).dividedBy(isSatisfied() ? TRICKLE : pace));
    }

    /**
     * One document whose writes are ordered by when they are sent, so each waits for the reply to the one before. A write
     * that is not accepted may yet arrive at any time, so it is the last.
     */
    private void writeInOrder(RandomGenerator random, int pace) {
        Key key = new Key(
                Workload.TENANTS.get(random.nextInt(Workload.TENANTS.size())), "d" + orderedIds.incrementAndGet());
        VersionSequence life = new VersionSequence(
                key, random.nextBoolean() ? PlannedWrite.Versioning.CLOCK : PlannedWrite.Versioning.RESTARTING, random);
        boolean goesOn = true;
        for (int left = random.nextInt(2, LONGEST_ORDERED_LIFE); left > 0 && goesOn && !closed; left--) {
            Request.Route route = random.nextBoolean() ? Request.Route.HTTP : Request.Route.PRODUCER;
            goesOn = send(new Request(route, false, List.of(life.next())));
        }
        Waiting.pause(
                Duration.ofSeconds(ORDERED_SENDERS * LONGEST_ORDERED_LIFE).dividedBy(isSatisfied() ? TRICKLE : pace));
    }

    /** Returns whether all were accepted. */
    private boolean send(Request request) {
        long began = history.now();
        List<Acknowledgement> receipts =
                request.route() == Request.Route.HTTP ? http.send(request) : producer.send(request);
        long ended = history.now();
        for (int i = 0; i < request.writes().size(); i++) {
            PlannedWrite write = request.writes().get(i);
            Acknowledgement receipt = receipts.get(i);
            history.add(new Event.Sent(began, ended, request.route(), write, receipt.ack(), receipt.reply()));
            if (receipt.ack().accepts()) {
                accepted.incrementAndGet();
                lastWritten = write.key();
            }
            if (receipt.ack() == Event.Ack.SETTLED) {
                lastSettled = write.key();
            }
            if (receipt.ack().accepts() && request.route() == Request.Route.HTTP && write.denies(List.of())) {
                lastDenied = write.key();
            }
        }
        return receipts.stream().allMatch(receipt -> receipt.ack().accepts());
    }

    private static void search(SearchTraffic searcher, @Nullable Key written) {
        if (written != null) {
            searcher.searchNear(written);
        }
        Waiting.pause(BETWEEN_SEARCHES);
    }

    private void repeat(Runnable step) {
        threads.execute(() -> {
            while (!closed) {
                guarded(step);
            }
        });
    }

    private void guarded(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
        }
    }
}
