package dev.lastro.server.api.answer;

import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets the requests in one process that ask the same thing at the same time share the first one's outcome. */
final class SingleFlight {

    private final Map<String, CompletableFuture<Optional<AnswerOutcome>>> underWay = new ConcurrentHashMap<>();

    /** If the first request ends with no outcome, as when its reader leaves, one of the others does the work. */
    AnswerOutcome share(String key, Deadline deadline, Trace trace, Supplier<AnswerOutcome> work) {
        CompletableFuture<Optional<AnswerOutcome>> own = new CompletableFuture<>();
        CompletableFuture<Optional<AnswerOutcome>> earlier = underWay.putIfAbsent(key, own);
        if (earlier != null) {
            return trace.time("wait", () -> follow(earlier, deadline))
                    .orElseGet(() -> share(key, deadline, trace, work));
        }
        Optional<AnswerOutcome> outcome = Optional.empty();
        try {
            outcome = Optional.of(work.get());
            return outcome.get();
        } finally {
            underWay.remove(key);
            own.complete(outcome);
        }
    }

    private static Optional<AnswerOutcome> follow(
            CompletableFuture<Optional<AnswerOutcome>> earlier, Deadline deadline) {
        return earlier.copy()
                .completeOnTimeout(
                        Optional.of(new AnswerOutcome.Degraded(Reason.TIMEOUT)),
                        deadline.left().toNanos(),
                        TimeUnit.NANOSECONDS)
                .join()
                .map(outcome -> outcome instanceof AnswerOutcome.Judged judged
                        ? new AnswerOutcome.Judged(judged.generated(), CacheOutcome.EXACT, null)
                        : outcome);
    }
}
