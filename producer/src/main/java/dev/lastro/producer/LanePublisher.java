package dev.lastro.producer;

import dev.lastro.protocol.FullJitter;
import dev.lastro.protocol.Lane;
import java.io.IOException;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Publishes one lane. Only its own thread touches the socket, because a write that the broker has stopped reading can
 * be neither interrupted nor timed out. Callers leave messages in the buffer, and a timer ends each one's wait.
 */
final class LanePublisher {

    private static final System.Logger LOG = System.getLogger(LanePublisher.class.getName());

    /** How soon an idle lane finds that its connection is gone. */
    private static final Duration IDLE_CHECK = Duration.ofMillis(500);

    /** The cap is short because writes are refused until an attempt succeeds. */
    private static final FullJitter RECONNECT =
            new FullJitter(Duration.ofMillis(100), Duration.ofSeconds(1), new Random());

    private final Lane lane;
    private final ConnectionOpener opener;
    private final ScheduledExecutorService deadlines;
    private final Duration timeout;
    private final SendBuffer buffer = new SendBuffer();
    private final Backpressure backpressure = new Backpressure();

    private @Nullable Thread writer;
    private @Nullable Link link;
    private volatile long lastHeard = System.nanoTime();
    private volatile boolean closed;

    LanePublisher(Lane lane, ConnectionOpener opener, ScheduledExecutorService deadlines, Duration timeout) {
        this.lane = lane;
        this.opener = opener;
        this.deadlines = deadlines;
        this.timeout = timeout;
    }

    synchronized void submit(Outgoing message) {
        String tenant = message.sharingTenant();
        if (tenant != null && backpressure.holdsBack(tenant)) {
            message.refuse(new QueueFullException(lane));
            return;
        }
        if (!buffer.offer(message)) {
            return;
        }
        long submitted = System.nanoTime();
        Future<?> deadline =
                deadlines.schedule(() -> expire(message, submitted), timeout.toNanos(), TimeUnit.NANOSECONDS);
        message.whenSettled(outcome -> deadline.cancel(false));
        if (writer == null) {
            writer = Thread.ofPlatform().daemon().name(name()).start(this::run);
        }
    }

    synchronized void stopIntake() {
        buffer.close();
    }

    void close() {
        buffer.unsettled().forEach(Outgoing::awaitSettled);
        Link last;
        synchronized (this) {
            closed = true;
            last = link;
            if (writer != null) {
                writer.interrupt();
            }
        }
        if (last != null) {
            last.close();
        }
    }

    private void run() {
        try {
            while (!closed) {
                publishUntilBroken(connect());
            }
        } catch (InterruptedException e) {
            LOG.log(System.Logger.Level.DEBUG, "{0} has stopped", name());
        }
    }

    private Link connect() throws InterruptedException {
        for (int failures = 1; ; failures++) {
            try {
                return adopt(opener.open(name()));
            } catch (IOException | TimeoutException | RuntimeException e) {
                Outage outage = Outage.down("Cannot connect to RabbitMQ at " + opener.destination(), e);
                if (failures == 1) {
                    LOG.log(System.Logger.Level.WARNING, "{0}; {1} keeps trying", outage.explanation(), name());
                }
                buffer.suspend(outage);
                Thread.sleep(RECONNECT.after(failures));
            }
        }
    }

    private synchronized Link adopt(Link fresh) throws InterruptedException {
        if (closed) {
            fresh.cut();
            throw new InterruptedException();
        }
        link = fresh;
        heard();
        buffer.resume();
        fresh.watchAlarms(alarm -> buffer.suspend(Outage.blocked(alarm)), buffer::resume);
        return fresh;
    }

    private void publishUntilBroken(Link current) throws InterruptedException {
        try {
            ConfirmChannel channel = new ConfirmChannel(current.openChannel(), lane, this::heard, backpressure);
            while (current.isOpen()) {
                Outgoing message = buffer.poll();
                if (message != null) {
                    if (!channel.isOpen()) {
                        channel = new ConfirmChannel(current.openChannel(), lane, this::heard, backpressure);
                    }
                    channel.publish(message);
                }
                // The link is checked between waiting and taking, so a message outlives a connection lost while idle.
                buffer.awaitUnsent(IDLE_CHECK);
            }
        } catch (IOException | RuntimeException e) {
            buffer.suspend(Outage.down("The connection to RabbitMQ failed", e));
            current.cut();
            // A broker that takes connections and then refuses channels must not be dialled in a tight loop.
            Thread.sleep(RECONNECT.after(1));
        }
    }

    private void heard() {
        lastHeard = System.nanoTime();
    }

    /** Silence for a whole timeout means a frozen broker or a dead route, which heartbeats take far longer to find. */
    private synchronized void expire(Outgoing message, long submitted) {
        Outage outage = Outage.noConfirm(timeout);
        if (lastHeard - submitted < 0) {
            buffer.suspend(outage);
            if (link != null) {
                link.cut();
            }
        }
        message.refuse(outage);
    }

    private String name() {
        return "lastro-producer-" + lane.routingKey();
    }
}
