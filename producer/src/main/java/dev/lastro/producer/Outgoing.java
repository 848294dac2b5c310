package dev.lastro.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.protocol.InvalidWriteException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One message on its way to the broker. The first outcome that it is given stands. */
final class Outgoing {

    /** AMQP's limit on a header's name. */
    private static final int MAX_HEADER_NAME_BYTES = 255;

    /** Headers must fit in one frame, or the client fails after it has counted the message as sent. */
    private static final int MAX_HEADER_BYTES = 4_000;

    private static final int FRAMING_BYTES_PER_HEADER = 6;

    private final AtomicReference<byte @Nullable []> body;
    private final int size;
    private final @Nullable String sharingTenant;
    private final Map<String, Object> headers;
    private final CompletableFuture<Optional<PublishException>> outcome = new CompletableFuture<>();

    Outgoing(byte[] body, Map<String, String> headers, @Nullable String sharingTenant) {
        this.sharingTenant = sharingTenant;
        checkHeaders(headers);
        this.body = new AtomicReference<>(body);
        this.size = body.length;
        this.headers = new HashMap<>(headers);
    }

    /** The tenant whose share of the lane it counts against; null if it is sent regardless. */
    @Nullable
    String sharingTenant() {
        return sharingTenant;
    }

    int size() {
        return size;
    }

    Map<String, Object> headers() {
        return headers;
    }

    /** Gives the body away once: to the writer, or to a refusal, which then knows that it will never be sent. */
    byte @Nullable [] takeBody() {
        return body.getAndSet(null);
    }

    void confirm() {
        outcome.complete(Optional.empty());
    }

    void refuse(PublishException refusal) {
        outcome.complete(Optional.of(refusal));
    }

    void refuse(Outage outage) {
        boolean sent = takeBody() == null;
        refuse(outage.refusal(sent));
    }

    /** The action runs on the thread that settles the message, so it must not block. */
    void whenSettled(Consumer<Optional<PublishException>> action) {
        var unused = outcome.thenAccept(action);
    }

    void awaitSettled() {
        outcome.join();
    }

    private static void checkHeaders(Map<String, String> headers) {
        long total = 0;
        for (Map.Entry<String, String> header : headers.entrySet()) {
            int nameBytes = header.getKey().getBytes(UTF_8).length;
            total += FRAMING_BYTES_PER_HEADER + nameBytes + header.getValue().getBytes(UTF_8).length;
            if (nameBytes > MAX_HEADER_NAME_BYTES || total > MAX_HEADER_BYTES) {
                throw new InvalidWriteException(
                        "headers may take " + MAX_HEADER_BYTES + " bytes in all, and a name " + MAX_HEADER_NAME_BYTES);
            }
        }
    }
}
