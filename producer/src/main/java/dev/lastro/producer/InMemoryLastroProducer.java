package dev.lastro.producer;

import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.Write;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A producer for tests. It validates and versions as the real one does, and keeps the writes instead of sending them. */
public final class InMemoryLastroProducer implements LastroProducer {

    private final Drafter drafter;
    private final MessageCodec codec;
    private final List<Write> writes = new ArrayList<>();
    private final Queue<PublishException> nextRefusals = new ArrayDeque<>();
    private @Nullable PublishException standingRefusal;

    public InMemoryLastroProducer() {
        this(ProducerSettings.DEFAULT);
    }

    public InMemoryLastroProducer(ProducerSettings settings) {
        this(settings, Clock.systemUTC());
    }

    public InMemoryLastroProducer(ProducerSettings settings, Clock clock) {
        drafter = new Drafter(settings, clock);
        codec = new MessageCodec(settings.limits());
    }

    @Override
    public CompletableFuture<Confirmation> publishAsync(Publishable item) {
        return switch (drafter.draft(item, 1)) {
            case Draft.Ready ready -> keep(ready.write(), ready.lane());
            case Draft.Invalid invalid -> CompletableFuture.failedFuture(invalid.cause());
        };
    }

    @Override
    public CompletableFuture<List<PublishResult>> publishAllAsync(List<? extends Publishable> items) {
        return CompletableFuture.completedFuture(new Batch(this::keep).publish(drafter.draftAll(items)));
    }

    /** The confirmed writes, oldest first. */
    public synchronized List<Write> writes() {
        return List.copyOf(writes);
    }

    /** Refuses one valid write. Several calls refuse as many writes. */
    public synchronized void refuseNext(PublishException refusal) {
        nextRefusals.add(refusal);
    }

    /** Refuses every valid write until {@link #acceptAll()}. */
    public synchronized void refuseAll(PublishException refusal) {
        standingRefusal = refusal;
    }

    public synchronized void acceptAll() {
        nextRefusals.clear();
        standingRefusal = null;
    }

    /** Forgets the writes and the refusals, for a fake that several tests share. */
    public synchronized void reset() {
        acceptAll();
        writes.clear();
    }

    Drafter drafter() {
        return drafter;
    }

    synchronized CompletableFuture<Confirmation> keep(Write write, Lane lane) {
        try {
            codec.encode(write);
        } catch (InvalidWriteException e) {
            return CompletableFuture.failedFuture(new InvalidDocumentException(e));
        }
        PublishException refusal = nextRefusals.isEmpty() ? standingRefusal : nextRefusals.remove();
        if (refusal != null) {
            return CompletableFuture.failedFuture(refusal);
        }
        writes.add(write);
        return CompletableFuture.completedFuture(Confirmation.of(write, lane));
    }
}
