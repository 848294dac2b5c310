package dev.lastro.producer;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A lane's unsettled messages, bounded in number and bytes, and refused during an outage. */
final class SendBuffer {

    static final int MAX_MESSAGES = 20_000;
    static final int MAX_BYTES = 64 << 20;

    private final Set<Outgoing> unsettled = new HashSet<>();
    private final LinkedHashSet<Outgoing> unsent = new LinkedHashSet<>();
    private long bytes;
    private @Nullable Outage outage;
    private boolean closed;

    /** Returns false if it has refused the message instead. */
    synchronized boolean offer(Outgoing message) {
        Outage obstacle = obstacleTo(message);
        if (obstacle != null) {
            message.refuse(obstacle);
            return false;
        }
        unsettled.add(message);
        unsent.add(message);
        bytes += message.size();
        message.whenSettled(outcome -> forget(message));
        notifyAll();
        return true;
    }

    /** Returns when there is an unsent message, or the time is up. */
    synchronized void awaitUnsent(Duration maxWait) throws InterruptedException {
        long deadline = System.nanoTime() + maxWait.toNanos();
        while (unsent.isEmpty() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    /** Takes the oldest unsent message. */
    synchronized @Nullable Outgoing poll() {
        return unsent.isEmpty() ? null : unsent.removeFirst();
    }

    /** Refuses all that is here, and all that comes until {@link #resume()}. */
    synchronized void suspend(Outage cause) {
        outage = cause;
        unsettled().forEach(message -> message.refuse(cause));
    }

    synchronized void resume() {
        outage = null;
    }

    /** Refuses all that comes from now on, and leaves what is here to finish. */
    synchronized void close() {
        closed = true;
    }

    synchronized List<Outgoing> unsettled() {
        return List.copyOf(unsettled);
    }

    private @Nullable Outage obstacleTo(Outgoing message) {
        if (closed) {
            return Outage.CLOSED;
        }
        if (outage != null) {
            return outage;
        }
        boolean full = unsettled.size() >= MAX_MESSAGES || bytes + message.size() > MAX_BYTES;
        return full && !unsettled.isEmpty() ? Outage.BUSY : null;
    }

    private synchronized void forget(Outgoing message) {
        unsettled.remove(message);
        unsent.remove(message);
        bytes -= message.size();
    }
}
