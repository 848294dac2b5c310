package dev.lastro.server.api.answer;

import dev.lastro.index.answer.GeneratedAnswer;
import dev.lastro.server.api.traces.CacheOutcome;
import org.jspecify.annotations.Nullable;

/** How a question ended. */
sealed interface AnswerOutcome {
    /**
     * A chat model has judged the evidence, now or earlier.
     *
     * @param matchedQuestion the question that it was asked then, if that was another
     */
    record Judged(
            GeneratedAnswer generated,
            CacheOutcome cache,
            @Nullable String matchedQuestion) implements AnswerOutcome {}

    record WeakEvidence() implements AnswerOutcome {}

    record EvidenceOnly() implements AnswerOutcome {}

    record Degraded(Reason reason) implements AnswerOutcome {}
}
