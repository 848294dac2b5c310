package dev.lastro.producer;

import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes one lane's committed writes, and removes them once they are confirmed. A crash in between sends them again,
 * and relays may overtake each other: their versions make both harmless.
 */
final class OutboxRelay {

    private static final Logger log = LoggerFactory.getLogger(OutboxRelay.class);

    /** A commit in this process wakes the relay. Polling finds what other instances have left. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private static final Duration AFTER_REFUSAL = Duration.ofSeconds(1);

    private final Lane lane;
    private final OutboxTable table;
    private final WriteTransport transport;
    private final Semaphore wakeUps = new Semaphore(0);

    /** Those that were just refused, with the time of that. Their rows must not keep other tenants' waiting. */
    private final Map<String, Long> refusedTenants = new HashMap<>();

    private final Thread thread;
    private volatile boolean stopped;
    private boolean troubled;

    OutboxRelay(Lane lane, OutboxTable table, WriteTransport transport) {
        this.lane = lane;
        this.table = table;
        this.transport = transport;
        this.thread = Thread.ofPlatform()
                .daemon()
                .name("lastro-outbox-" + lane.routingKey())
                .unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    void wake() {
        wakeUps.release();
    }

    /** Lets the batch in hand end. */
    void stop() throws InterruptedException {
        stopped = true;
        wake();
        thread.join(lease().toMillis());
    }

    private void run() {
        try {
            while (!stopped) {
                wakeUps.drainPermits();
                if (!tryRelaying() && !stopped) {
                    boolean unused = wakeUps.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean tryRelaying() {
        try {
            return relaySome();
        } catch (RuntimeException e) {
            report(e);
            return false;
        }
    }

    /** Returns whether there may be more to do at once. */
    private boolean relaySome() {
        refusedTenants.values().removeIf(at -> System.nanoTime() - at > AFTER_REFUSAL.toNanos());
        List<OutboxTable.Row> rows = table.lease(lane, refusedTenants.keySet(), lease());
        List<CompletableFuture<Confirmation>> confirms =
                rows.stream().map(this::send).toList();
        List<Long> confirmed = new ArrayList<>();
        List<Long> refused = new ArrayList<>();
        boolean brokerIsUp = true;
        for (int i = 0; i < rows.size(); i++) {
            OutboxTable.Row row = rows.get(i);
            Throwable refusal =
                    confirms.get(i).handle((confirmation, failure) -> failure).join();
            if (refusal == null) {
                confirmed.add(row.id());
            } else {
                report(refusal);
            }
            // One that is over a lowered limit keeps its lease, so that it holds up no other.
            if (refusal instanceof QueueFullException || refusal instanceof BrokerUnavailableException) {
                refused.add(row.id());
                refusedTenants.put(row.tenant(), System.nanoTime());
                brokerIsUp &= refusal instanceof QueueFullException;
            }
        }
        table.remove(confirmed);
        table.release(refused);
        if (troubled && !rows.isEmpty() && confirmed.size() == rows.size() && refusedTenants.isEmpty()) {
            log.info("The outbox publishes to the {} lane again", lane.routingKey());
            troubled = false;
        }
        return brokerIsUp && !rows.isEmpty();
    }

    private CompletableFuture<Confirmation> send(OutboxTable.Row row) {
        String traceparent = row.traceparent();
        try {
            return transport
                    .sender()
                    .send(
                            transport.codec().decode(row.message()),
                            lane,
                            traceparent == null ? Map.of() : Map.of(Topology.TRACE_HEADER, traceparent));
        } catch (InvalidWriteException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** A batch is confirmed or refused within one timeout. */
    private Duration lease() {
        return transport.drafter().settings().timeout().multipliedBy(2);
    }

    private void report(Throwable cause) {
        if (!troubled) {
            log.warn("Writes for the {} lane wait in the outbox: {}", lane.routingKey(), cause.toString());
            troubled = true;
        }
    }
}
