package dev.lastro.consumer.lane;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.indexing.Indexer;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.protocol.Envelope;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.VersionClock;
import dev.lastro.protocol.Write;
import io.micrometer.tracing.Span;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A message in this worker's hands. */
public final class Delivery {

    private final byte[] body;
    private final Lane lane;
    private final Origin origin;
    private final Instant receivedAt;
    private final Envelope envelope;
    private final @Nullable FingerprintedWrite fingerprinted;
    private final Failure.@Nullable Permanent fault;
    private volatile boolean settled;
    private volatile boolean putOff;
    private volatile boolean announced;
    private volatile boolean tooSlowForLive;
    private volatile boolean passedOver;

    /** Set by {@link DeliverySpans} while a thread works on it. */
    @Nullable
    Span span;

    private Delivery(
            byte[] body,
            Lane lane,
            Origin origin,
            Instant receivedAt,
            @Nullable FingerprintedWrite fingerprinted,
            Failure.@Nullable Permanent fault) {
        this.body = body;
        this.lane = lane;
        this.origin = origin;
        this.receivedAt = receivedAt;
        this.envelope = fingerprinted == null ? Envelope.salvage(body) : Envelope.of(fingerprinted.write());
        this.fingerprinted = fingerprinted;
        this.fault = fault;
    }

    /** A body that is no valid write still makes a delivery, which fails when its turn comes. */
    public static Delivery read(MessageCodec codec, byte[] body, Lane lane, Origin origin, Instant now) {
        try {
            Write write = codec.decode(body);
            FingerprintedWrite fingerprinted = origin instanceof Origin.Table letter && letter.fingerprint() != null
                    ? new FingerprintedWrite(write, letter.fingerprint())
                    : FingerprintedWrite.of(write);
            return new Delivery(body, lane, origin, now, fingerprinted, null);
        } catch (InvalidWriteException e) {
            Failure.Permanent fault =
                    new Failure.Permanent(Failure.Stage.PARSE, e.code(), "The message is invalid: " + e.getMessage());
            return new Delivery(body, lane, origin, now, null, fault);
        }
    }

    public byte[] body() {
        return body;
    }

    public Lane lane() {
        return lane;
    }

    public Origin origin() {
        return origin;
    }

    public Envelope envelope() {
        return envelope;
    }

    /** Null if the message is invalid. */
    public @Nullable FingerprintedWrite fingerprinted() {
        return fingerprinted;
    }

    /** Empty if it could not be read. */
    public String tenant() {
        return envelope.tenant();
    }

    boolean isFromBroker() {
        return origin instanceof Origin.Broker;
    }

    /** Whether it is the later and higher of two writes to one document, and so leaves nothing of the other to keep. */
    boolean overtakes(Delivery other) {
        if (fingerprinted == null || other.fingerprinted == null) {
            return false;
        }
        Write own = fingerprinted.write();
        Write others = other.fingerprinted.write();
        return own.version().kind() == others.version().kind()
                && own.version().number() > others.version().number()
                && own.sentAt() >= others.sentAt();
    }

    boolean wasPassedOver() {
        return passedOver;
    }

    void markPassedOver() {
        passedOver = true;
    }

    boolean isDelete() {
        return fingerprinted != null && fingerprinted.isDelete();
    }

    /** Whether it may hide its document from someone, and the document has not been told of it. A letter's has. */
    boolean isUnannounced() {
        return !announced && isFromBroker() && fingerprinted != null && fingerprinted.mayRestrict();
    }

    void markAnnounced() {
        announced = true;
    }

    void markTooSlowForLive() {
        tooSlowForLive = true;
    }

    /** Whether it came live although it is too large or too slow for that lane. */
    public boolean isMisplaced() {
        return lane == Lane.LIVE
                && fingerprinted != null
                && (tooSlowForLive || Lane.of(fingerprinted.write().change(), 1) == Lane.BULK);
    }

    /** Ends the delivery, once what became of it is committed. */
    public void acknowledge() {
        settled = true;
        if (origin instanceof Origin.Broker broker) {
            broker.acknowledge();
        }
    }

    /** Ends the delivery, once it is committed as a letter that will be tried again. */
    void setAside() {
        putOff = true;
        acknowledge();
    }

    /** Ends a delivery from the broker by sending it to the dead-letter queue. */
    void reject() {
        putOff = true;
        settled = true;
        ((Origin.Broker) origin).reject();
    }

    Indexer.Job job() {
        if (fingerprinted == null) {
            throw new FailureException(requireNonNull(fault));
        }
        return origin instanceof Origin.Table letter
                ? new Indexer.Job(fingerprinted, letter.letterId(), letter.replayed())
                : new Indexer.Job(fingerprinted, null, false);
    }

    Instant receivedAt() {
        return receivedAt;
    }

    /** A sender's clock may be ahead of ours, but nothing was sent after it arrived. A replay starts afresh. */
    Instant sentAt() {
        if (origin instanceof Origin.Table letter && letter.replayed()) {
            return receivedAt;
        }
        Instant stated = envelope.sentAt() == null ? receivedAt : VersionClock.instant(envelope.sentAt());
        return stated.isBefore(receivedAt) ? stated : receivedAt;
    }

    /** Whether the lane has no more work to do on its write. */
    boolean isFinished() {
        return settled && !putOff;
    }

    /** Settled, or taken back by the broker when its channel closed. */
    boolean isOver() {
        return settled
                || (origin instanceof Origin.Broker broker && !broker.channel().isOpen());
    }
}
