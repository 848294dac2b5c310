package dev.lastro.models.remote;

import static java.util.Objects.requireNonNull;

import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a reply's body to a sink as it comes, and hangs up as soon as it is over a limit. Gives the number of bytes. */
final class BoundedBody implements HttpResponse.BodySubscriber<Long> {

    private final long limit;
    private final Consumer<byte[]> sink;
    private final CompletableFuture<Long> length = new CompletableFuture<>();
    private long received;
    private Flow.@Nullable Subscription subscription;

    BoundedBody(long limit, Consumer<byte[]> sink) {
        this.limit = limit;
        this.sink = sink;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        subscription.request(1);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        try {
            for (ByteBuffer buffer : buffers) {
                byte[] bytes = new byte[buffer.remaining()];
                buffer.get(bytes);
                received += bytes.length;
                sink.accept(bytes);
            }
        } catch (RuntimeException e) {
            onError(e);
        }
        if (received > limit) {
            onComplete();
        }
        if (length.isDone()) {
            requireNonNull(subscription).cancel();
        } else {
            requireNonNull(subscription).request(1);
        }
    }

    @Override
    public void onError(Throwable failure) {
        length.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        length.complete(received);
    }

    @Override
    public CompletionStage<Long> getBody() {
        return length;
    }
}
