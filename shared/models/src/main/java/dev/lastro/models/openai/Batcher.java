package dev.lastro.models.openai;

import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Packs inputs into requests, and halves a request that is rejected.
 *
 * <p>Providers word their limits in too many ways to read, so the halves decide. If they all pass, the request was too
 * large, and later ones stay within what has passed. If a single input is rejected, it is at fault and nothing is learned.
 */
final class Batcher {
    /** A learned limit may be lower than the real one, or the provider may raise it, so it is tested again. */
    private static final Duration LEARNED_LIMIT_TTL = Duration.ofMinutes(10);

    private final Size configured;
    private final InstantSource clock;
    private Size largestAccepted = Size.NOTHING;
    private Instant cautiousUntil = Instant.MIN;

    Batcher(Size configured, InstantSource clock) {
        this.configured = configured;
        this.clock = clock;
    }

    /** Sends the requests one after another, and returns their replies in order. */
    List<Embeddings> send(List<Input> inputs, Function<List<Input>, Embeddings> request) {
        List<Embeddings> replies = new ArrayList<>();
        int sent = 0;
        while (sent < inputs.size()) {
            List<Input> batch = firstBatch(inputs.subList(sent, inputs.size()));
            replies.addAll(sendOrHalve(batch, request));
            sent += batch.size();
        }
        return replies;
    }

    private List<Input> firstBatch(List<Input> inputs) {
        Size limit = limit();
        Size size = Size.NOTHING.plusInput(inputs.getFirst().tokens());
        for (Input next : inputs.subList(1, inputs.size())) {
            Size larger = size.plusInput(next.tokens());
            if (!limit.holds(larger)) {
                break;
            }
            size = larger;
        }
        return inputs.subList(0, size.inputs());
    }

    private List<Embeddings> sendOrHalve(List<Input> batch, Function<List<Input>, Embeddings> request) {
        try {
            Embeddings reply = request.apply(batch);
            accepted(Input.sizeOf(batch));
            return List.of(reply);
        } catch (ModelException e) {
            if (e.kind() != Kind.REJECTED || batch.size() == 1) {
                throw e;
            }
        }
        List<Input> first = batch.subList(0, batch.size() / 2);
        List<Input> second = batch.subList(first.size(), batch.size());
        List<Embeddings> replies = new ArrayList<>(send(first, request));
        replies.addAll(send(second, request));
        wasTooLarge(Input.sizeOf(batch), Input.sizeOf(first).widenedTo(Input.sizeOf(second)));
        return replies;
    }

    private synchronized Size limit() {
        if (!clock.instant().isBefore(cautiousUntil)) {
            return configured;
        }
        // A lone input is sent even if it is over the configured tokens; that must not raise the limit.
        return new Size(largestAccepted.inputs(), Math.min(largestAccepted.tokens(), configured.tokens()));
    }

    private synchronized void accepted(Size size) {
        largestAccepted = largestAccepted.widenedTo(size);
    }

    private synchronized void wasTooLarge(Size rejected, Size half) {
        if (largestAccepted.holds(rejected)) {
            // The provider has lowered its limit, or counts tokens differently from us.
            largestAccepted = half;
        }
        cautiousUntil = clock.instant().plus(LEARNED_LIMIT_TTL);
    }

    /** How large a request is or may be, in both of the ways that providers limit. */
    record Size(int inputs, int tokens) {
        static final Size NOTHING = new Size(0, 0);

        Size plusInput(int inputTokens) {
            return new Size(inputs + 1, tokens + inputTokens);
        }

        boolean holds(Size other) {
            return other.inputs <= inputs && other.tokens <= tokens;
        }

        Size widenedTo(Size other) {
            return new Size(Math.max(inputs, other.inputs), Math.max(tokens, other.tokens));
        }
    }

    /** A text as it is sent, prefix included. */
    record Input(String text, int tokens) {
        static Batcher.Size sizeOf(List<Input> inputs) {
            return new Batcher.Size(
                    inputs.size(), inputs.stream().mapToInt(Input::tokens).sum());
        }
    }
}
