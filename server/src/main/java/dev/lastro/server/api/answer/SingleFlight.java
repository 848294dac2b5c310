package dev.lastro.server.api.answer;

import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets the requests in one process that ask the same thing at the same time share the first one's outcome. */
final class SingleFlight {
    private final Map<String, CompletableFuture<AnswerOutcome>> underWay = new ConcurrentHashMap<>();

    AnswerOutcome share(String key, Deadline deadline, Trace trace, Supplier<AnswerOutcome> work) {
        CompletableFuture<AnswerOutcome> own = new CompletableFuture<>();
        CompletableFuture<AnswerOutcome> earlier = underWay.putIfAbsent(key, own);
        if (earlier != null) {
            return trace.time("wait", () -> follow(earlier, deadline));
        }
        AnswerOutcome outcome = new AnswerOutcome.Degraded(Reason.MODEL_UNAVAILABLE);
        try {
            outcome = work.get();
            return outcome;
        } finally {
            underWay.remove(key);
            own.complete(outcome);
        }
    }

    private static AnswerOutcome follow(CompletableFuture<AnswerOutcome> earlier, Deadline deadline) {
        AnswerOutcome outcome = earlier.copy()
                .completeOnTimeout(
                        new AnswerOutcome.Degraded(Reason.TIMEOUT),
                        deadline.left().toNanos(),
                        TimeUnit.NANOSECONDS)
                .join();
        return outcome instanceof AnswerOutcome.Judged judged
                ? new AnswerOutcome.Judged(judged.written(), CacheOutcome.EXACT, null)
                : outcome;
    }
}
