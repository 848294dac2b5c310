package dev.lastro.consumer.lane;

import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.protocol.Lane;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;

/** Brings a lane's messages into the delivery buffer, within a budget of memory. */
final class LaneConsumer {

    private static final Logger log = LoggerFactory.getLogger(LaneConsumer.class);

    /** A window that was narrowed for large messages widens again after this many that would fit a full one. */
    private static final int SMALL_RUN = 32;

    private final Lane lane;
    private final WorkerSettings.Share share;
    private final long budget;
    private final ConnectionFactory broker;
    private final DeliveryBuffer buffer;
    private final BiFunction<byte[], Origin, Delivery> reader;
    private final PrefetchWindow full;

    /** Listeners only hand over, or large messages would pile up in the client while one is being parsed. */
    private final ExecutorService parser;

    private @Nullable LaneListenerContainer container;
    private PrefetchWindow wanted;
    private boolean accepting;
    private long unparsedBytes;

    /** No less than {@link #heldBytes()}, which is too costly to add up for each message of a burst. */
    private long heldAtMost;

    private int unread;
    private int largest;
    private int smallRun;

    LaneConsumer(
            Lane lane,
            WorkerSettings settings,
            ConnectionFactory broker,
            DeliveryBuffer buffer,
            BiFunction<byte[], Origin, Delivery> reader) {
        this.lane = lane;
        this.share = settings.share(lane);
        this.budget = settings.windowSize().toBytes();
        this.broker = broker;
        this.buffer = buffer;
        this.reader = reader;
        this.full = new PrefetchWindow(share.concurrency(), share.prefetch());
        this.wanted = full;
        this.parser = Executors.newSingleThreadExecutor(
                Thread.ofVirtual().name("lastro-parser").factory());
    }

    boolean isAttached() {
        LaneListenerContainer current = current();
        return current != null && current.isWhole();
    }

    /** How many messages the broker may have delivered and unsettled. */
    int window() {
        LaneListenerContainer current = current();
        return (current == null ? full : current.window()).size();
    }

    boolean hasConsumers() {
        return current() != null;
    }

    /** Whether the consumers have stopped taking messages and all that they brought is settled or let go. */
    synchronized boolean isSpent() {
        return !accepting && heldBytes() == 0;
    }

    /** Messages that are in neither the delivery buffer nor the queue's count, until the consumers close. */
    synchronized int unread() {
        return unread;
    }

    void attach() {
        LaneListenerContainer created;
        synchronized (this) {
            created = new LaneListenerContainer(broker, lane, wanted, this::receive);
            container = created;
            accepting = true;
        }
        created.start();
    }

    /** What arrives from now on is left unacknowledged and unread, and goes back when the consumers close. */
    synchronized void stopAccepting() {
        accepting = false;
    }

    void detach() {
        LaneListenerContainer closing;
        synchronized (this) {
            closing = container;
            container = null;
            accepting = false;
            unread = 0;
        }
        if (closing != null) {
            closing.stop();
            closing.destroy();
        }
    }

    /** Has the next consumers take one message each, because these could not get through theirs in time. */
    synchronized void narrow() {
        wanted = new PrefetchWindow(wanted.consumers(), 1);
        smallRun = 0;
        accepting = false;
    }

    private synchronized void receive(byte[] body, Origin.Broker origin) {
        if (!accepting) {
            unread += container == null ? 0 : 1;
            return;
        }
        largest = Math.max(largest, body.length);
        if (heldAtMost + body.length > budget) {
            heldAtMost = heldBytes();
        }
        if (heldAtMost > 0 && heldAtMost + body.length > budget) {
            wanted = PrefetchWindow.fitting(share, budget, largest);
            log.info(
                    "The {} lane has messages of {} bytes; its window narrows to {}",
                    lane.routingKey(),
                    largest,
                    wanted.size());
            smallRun = 0;
            accepting = false;
            unread++;
            return;
        }
        heldAtMost += Math.max(1, body.length);
        unparsedBytes += body.length;
        parser.execute(() -> parse(body, origin));
        widenAfterSmallRun(body.length);
    }

    private void widenAfterSmallRun(int bytes) {
        smallRun = PrefetchWindow.fitting(share, budget, bytes).equals(full) ? smallRun + 1 : 0;
        if (smallRun >= SMALL_RUN) {
            largest = 0;
            smallRun = 0;
            accepting = wanted.equals(full);
            wanted = full;
        }
    }

    private void parse(byte[] body, Origin.Broker origin) {
        try {
            buffer.addAll(List.of(reader.apply(body, origin)));
        } finally {
            synchronized (this) {
                unparsedBytes -= body.length;
            }
        }
    }

    private long heldBytes() {
        return unparsedBytes
                + buffer.held(lane).stream()
                        .filter(delivery -> delivery.isFromBroker() && !delivery.isOver())
                        .mapToLong(delivery -> Math.max(1, delivery.body().length))
                        .sum();
    }

    private synchronized @Nullable LaneListenerContainer current() {
        return container;
    }
}
