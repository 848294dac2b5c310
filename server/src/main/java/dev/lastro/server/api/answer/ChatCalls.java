package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.cost.Tokens;
import dev.lastro.models.ChatModel;
import dev.lastro.models.ChatModel.Completion;
import dev.lastro.models.ModelException;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** One request's calls to chat models: retried, timed and charged. */
final class ChatCalls {

    private static final Duration KEEP_ALIVE = Duration.ofMillis(500);

    /** Makes one for each request. */
    @Component
    record Factory(ChatRetries retries, ModelFaults faults, AnswerSettings settings) {

        ChatCalls within(Deadline deadline, Trace trace) {
            return new ChatCalls(this, deadline, trace);
        }
    }

    private final Factory shared;
    private final Deadline deadline;
    private final Trace trace;
    private final List<Tokens> spent = new ArrayList<>();

    private ChatCalls(Factory shared, Deadline deadline, Trace trace) {
        this.shared = shared;
        this.deadline = deadline;
        this.trace = trace;
    }

    Deadline deadline() {
        return deadline;
    }

    Trace trace() {
        return trace;
    }

    List<Tokens> spent() {
        return List.copyOf(spent);
    }

    Completion complete(String stage, ChatModel model, String instructions, String input) {
        return charge(
                model,
                trace.time(
                        stage,
                        () -> retrying(model, timeout -> model.complete(instructions, input, replyTokens(), timeout))));
    }

    /** Gives the reader the text so far on this thread, each time that it has grown. If that throws, the provider is hung up on. */
    Completion stream(
            String stage,
            ChatModel model,
            String instructions,
            String input,
            Consumer<String> reader,
            Runnable whileIdle) {
        AtomicReference<String> latest = new AtomicReference<>("");
        Semaphore news = new Semaphore(0);
        FutureTask<Completion> call = new FutureTask<>(() -> retrying(
                model,
                timeout -> model.stream(instructions, input, replyTokens(), timeout, text -> {
                    latest.set(text);
                    news.release();
                })));
        Thread.startVirtualThread(() -> {
            call.run();
            news.release();
        });
        try {
            return charge(
                    model,
                    trace.time(
                            stage,
                            () -> follow(
                                    model, call, news, () -> reader.accept(requireNonNull(latest.get())), whileIdle)));
        } finally {
            if (call.cancel(true)) {
                // The provider bills what it has read and written, but no longer says how much that was.
                trace.spent(new Tokens(
                        model.name(),
                        model.countTokens(instructions + input),
                        model.countTokens(requireNonNull(latest.get()))));
            }
        }
    }

    private static Completion follow(
            ChatModel model, Future<Completion> call, Semaphore news, Runnable onNews, Runnable whileIdle) {
        try {
            long idleSince = System.nanoTime();
            while (!call.isDone()) {
                if (news.tryAcquire(KEEP_ALIVE.toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                    onNews.run();
                }
                if (System.nanoTime() - idleSince >= KEEP_ALIVE.toNanos()) {
                    whileIdle.run();
                    idleSince = System.nanoTime();
                }
            }
            return call.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            throw ModelException.interrupted(model.name());
        }
    }

    private Completion retrying(ChatModel model, Function<Duration, Completion> attempt) {
        if (deadline.hasPassed()) {
            throw new ModelException(model.name(), ModelException.Kind.TIMEOUT, "no time was left to call it");
        }
        return shared.retries().within(deadline, attempt);
    }

    private Completion charge(ChatModel model, Completion reply) {
        shared.faults().replied(model.name(), reply);
        spent.add(new Tokens(model.name(), reply.inputTokens(), reply.outputTokens()));
        trace.spent(spent.getLast());
        return reply;
    }

    private int replyTokens() {
        return shared.settings().replyTokens();
    }
}
