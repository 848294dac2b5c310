package dev.lastro.producer;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.Write;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Publishes to RabbitMQ. It connects on first use, reconnects by itself, and declares nothing.
 *
 * <p>It uses the plain RabbitMQ client. {@code RabbitTemplate} writes on the caller's thread, which an alarm can hold
 * for ever, and its confirm future reports a closed channel exactly as it does a full queue.
 */
public final class AmqpLastroProducer implements LastroProducer, AutoCloseable {

    /** Callers' callbacks run wherever a future completes, so that is never a thread that serves the connection. */
    private static final Executor CALLERS =
            task -> Thread.ofVirtual().name("lastro-producer").start(task);

    private final Drafter drafter;
    private final MessageCodec codec;
    private final Supplier<Map<String, String>> ambientHeaders;
    private final ScheduledThreadPoolExecutor deadlines;

    // A connection each, because RabbitMQ's flow control slows a whole connection: bulk writes would hold up live ones.
    private final LanePublisher live;
    private final LanePublisher bulk;

    /** Connects to the factory's host and port. The factory is copied, and left as it is. */
    public AmqpLastroProducer(ConnectionFactory factory, ProducerSettings settings) {
        this(factory, List.of(new Address(factory.getHost(), factory.getPort())), settings);
    }

    /** Connects to the first of a cluster's addresses that answers. */
    public AmqpLastroProducer(ConnectionFactory factory, List<Address> addresses, ProducerSettings settings) {
        this(factory, addresses, settings, Map::of);
    }

    /**
     * As above, with AMQP headers for every message, such as the {@code traceparent} of the current span.
     *
     * @param ambientHeaders asked once for each call that publishes, on the caller's thread
     */
    public AmqpLastroProducer(
            ConnectionFactory factory,
            List<Address> addresses,
            ProducerSettings settings,
            Supplier<Map<String, String>> ambientHeaders) {
        this.ambientHeaders = ambientHeaders;
        ConnectionOpener opener = new ConnectionOpener(factory, addresses, settings.timeout());
        drafter = new Drafter(settings, Clock.systemUTC());
        codec = new MessageCodec(settings.limits());
        deadlines = new ScheduledThreadPoolExecutor(
                1,
                Thread.ofPlatform().daemon().name("lastro-producer-deadlines").factory());
        deadlines.setRemoveOnCancelPolicy(true);
        live = new LanePublisher(Lane.LIVE, opener, deadlines, settings.timeout());
        bulk = new LanePublisher(Lane.BULK, opener, deadlines, settings.timeout());
    }

    @Override
    public CompletableFuture<Confirmation> publishAsync(Publishable item) {
        return switch (drafter.draft(item, 1)) {
            case Draft.Ready ready -> sendWithinShare(ready.write(), ready.lane(), ambientHeaders.get());
            case Draft.Invalid invalid -> CompletableFuture.failedFuture(invalid.cause());
        };
    }

    @Override
    public CompletableFuture<List<PublishResult>> publishAllAsync(List<? extends Publishable> items) {
        List<Draft> drafts = drafter.draftAll(items);
        Map<String, String> headers = ambientHeaders.get();
        Batch batch = new Batch((write, lane) -> sendWithinShare(write, lane, headers));
        return CompletableFuture.supplyAsync(() -> batch.publish(drafts), CALLERS);
    }

    /**
     * Sends a finished write, whatever share of the lane its tenant has used. Never throws and never waits; the future completes within the timeout, and fails only with
     * a {@link PublishException}. Writes enter a lane in the order of the calls.
     */
    public CompletableFuture<Confirmation> send(Write write, Lane lane) {
        return send(write, lane, ambientHeaders.get());
    }

    /** As {@link #send(Write, Lane)}, with these AMQP headers in place of the ambient ones. */
    public CompletableFuture<Confirmation> send(Write write, Lane lane, Map<String, String> headers) {
        return submit(write, lane, headers, null);
    }

    Drafter drafter() {
        return drafter;
    }

    Map<String, String> ambientHeaders() {
        return ambientHeaders.get();
    }

    /** A delete is never held back. */
    CompletableFuture<Confirmation> sendWithinShare(Write write, Lane lane, Map<String, String> headers) {
        return submit(
                write,
                lane,
                headers,
                write.content() == null ? null : write.key().tenant());
    }

    private CompletableFuture<Confirmation> submit(
            Write write, Lane lane, Map<String, String> headers, @Nullable String sharingTenant) {
        Outgoing message;
        try {
            message = new Outgoing(codec.encode(write), headers, sharingTenant);
        } catch (InvalidWriteException e) {
            return CompletableFuture.failedFuture(new InvalidDocumentException(e));
        }
        (lane == Lane.LIVE ? live : bulk).submit(message);
        Confirmation confirmation = Confirmation.of(write, lane);
        CompletableFuture<Confirmation> result = new CompletableFuture<>();
        message.whenSettled(refusal -> CALLERS.execute(
                () -> refusal.ifPresentOrElse(result::completeExceptionally, () -> result.complete(confirmation))));
        return result;
    }

    /** Refuses new writes, lets those under way end, which takes at most the timeout, and disconnects. */
    @Override
    public void close() {
        live.stopIntake();
        bulk.stopIntake();
        live.close();
        bulk.close();
        deadlines.shutdown();
    }
}
