package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An answer with its citations, or why there is none.
 *
 * @param answer null unless the status is {@code ANSWERED}. Marks such as [1] are the numbers of its citations
 * @param message a sentence for the person who asked, in their language
 * @param reason why it is {@code DEGRADED}, such as {@code timeout}
 * @param claims the statements of the answer, each with the quote that backs it
 * @param redacted the kinds of personal data that were taken out of the question
 * @param searchedFor the question, made whole if it was a follow-up
 * @param citations those of the evidence that the answer cites
 * @param cache {@code miss}, {@code exact} or {@code semantic}
 * @param matchedQuestion on a semantic hit, the question whose answer this is
 * @param retrievalCache {@code miss}, {@code embedding} or {@code results}
 * @param degraded what the search had to do without
 */
public record AnswerReply(
        AnswerStatus status,
        @Nullable String answer,
        String message,
        @Nullable String reason,
        List<Claim> claims,
        List<Source> citations,
        List<Source> evidence,
        String searchedFor,
        List<String> redacted,
        String cache,
        @Nullable String matchedQuestion,
        String retrievalCache,
        List<String> degraded,
        int generation,
        Usage usage,
        String traceId) {

    /** How a question ended. */
    public enum AnswerStatus {
        ANSWERED,
        /** Nothing in the documents answers it. */
        NO_EVIDENCE,
        /** No chat model is set up, so there are only passages. */
        EVIDENCE_ONLY,
        /** There may be an answer, but none could be written or checked. */
        DEGRADED,
        @JsonEnumDefaultValue
        UNKNOWN;

        /** As the API writes it. */
        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A passage, with the number by which an answer cites it.
     *
     * @param highlights the sentences that bear on the question
     * @param closeness how much nearer it is to the question than unrelated text is, from 0 to 1
     * @param coverage how much of the question's rare vocabulary it has, from 0 to 1
     */
    public record Source(
            int number, @JsonUnwrapped Hit hit, List<TextRange> highlights, double closeness, double coverage) {}
}
