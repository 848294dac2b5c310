package dev.lastro.server.api.answers;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lastro.index.search.Hit;
import dev.lastro.index.trace.Usage;
import dev.lastro.server.api.http.RequestFilter;
import dev.lastro.server.api.traces.Cached;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.Highlight;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question's outcome as the API shows it.
 *
 * @param citations those of the evidence that the answer cites
 * @param matchedQuestion on a semantic hit, the question whose answer this is
 */
record AnswerReply(
        @Schema(allowableValues = {"answered", "no_evidence", "evidence_only", "degraded"})
        String status,

        @Nullable String answer,
        String message,
        @Nullable String reason,
        List<Source> citations,
        List<Source> evidence,

        @Schema(allowableValues = {"miss", "exact", "semantic"})
        String cache,

        @Nullable String matchedQuestion,

        @Schema(allowableValues = {"miss", "embedding", "results"})
        String retrievalCache,

        List<String> degraded,
        int generation,
        Usage usage,
        String traceId) {

    /** A passage, with the number by which an answer cites it. */
    record Source(int number, @JsonUnwrapped Hit hit, List<Highlight> highlights, double closeness, double coverage) {}

    static AnswerReply of(Evidence evidence, AnswerOutcome outcome, Trace trace) {
        AnswerOutcome.Judged judged = outcome instanceof AnswerOutcome.Judged it ? it : null;
        List<Source> sources = sources(evidence, outcome);
        Message message = Message.of(outcome);
        return new AnswerReply(
                message.status,
                judged == null ? null : judged.written().answer(),
                message.about(evidence),
                outcome instanceof AnswerOutcome.Degraded(Reason reason) ? reason.label() : null,
                judged == null
                        ? List.of()
                        : judged.written().cited().stream()
                                .map(number -> sources.get(number - 1))
                                .toList(),
                sources,
                (judged == null ? Cached.MISS : judged.cache()).label(),
                judged == null ? null : judged.matchedQuestion(),
                trace.retrievalCache().label(),
                evidence.found().degraded(),
                evidence.found().generation(),
                trace.usage(),
                RequestFilter.traceId());
    }

    /** A cached answer cites the passages by the order that they had when it was written. */
    private static List<Source> sources(Evidence evidence, AnswerOutcome outcome) {
        List<EvidencePassage> passages =
                new ArrayList<>(outcome instanceof AnswerOutcome.WeakEvidence ? List.of() : evidence.passages());
        if (outcome instanceof AnswerOutcome.Judged judged) {
            passages.sort(Comparator.comparingInt(
                    passage -> judged.written().evidence().indexOf(passage.hash())));
        }
        List<Source> sources = new ArrayList<>();
        for (EvidencePassage passage : passages) {
            List<Highlight> highlights =
                    Highlight.in(passage.hit().text(), evidence.question().text());
            sources.add(
                    new Source(sources.size() + 1, passage.hit(), highlights, passage.closeness(), passage.coverage()));
        }
        return sources;
    }
}
