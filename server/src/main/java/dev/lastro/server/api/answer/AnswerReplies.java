package dev.lastro.server.api.answer;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerReply.Source;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.TextRange;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.text.answer.Highlight;
import dev.lastro.text.redaction.PersonalData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns the outcome of a question into its reply. */
final class AnswerReplies {
    private AnswerReplies() {}

    static AnswerReply of(Evidence evidence, AnswerOutcome outcome, Trace trace) {
        AnswerOutcome.Judged judged = outcome instanceof AnswerOutcome.Judged it ? it : null;
        List<Source> sources = sources(evidence, outcome);
        Message message = Message.of(outcome);
        return new AnswerReply(
                message.status,
                judged == null ? null : judged.generated().answer(),
                message.about(evidence),
                outcome instanceof AnswerOutcome.Degraded(Reason reason) ? reason.label() : null,
                judged == null
                        ? List.of()
                        : judged.generated().claims().stream()
                                .map(ClaimEvent::claim)
                                .toList(),
                judged == null
                        ? List.of()
                        : judged.generated().cited().stream()
                                .map(number -> sources.get(number - 1))
                                .toList(),
                sources,
                evidence.asked().text(),
                PersonalData.redactedIn(evidence.asked().text()).stream()
                        .sorted()
                        .map(PersonalData::label)
                        .toList(),
                (judged == null ? CacheOutcome.MISS : judged.cache()).label(),
                judged == null ? null : judged.matchedQuestion(),
                trace.retrievalCache().label(),
                evidence.found().degraded(),
                evidence.found().generation(),
                trace.usage(),
                Tracer.currentId());
    }

    /** A cached answer cites the passages by the order that they had when it was written. */
    private static List<Source> sources(Evidence evidence, AnswerOutcome outcome) {
        List<EvidencePassage> passages =
                new ArrayList<>(outcome instanceof AnswerOutcome.WeakEvidence ? List.of() : evidence.passages());
        if (outcome instanceof AnswerOutcome.Judged judged) {
            passages.sort(Comparator.comparingInt(
                    passage -> judged.generated().evidence().indexOf(passage.hash())));
        }
        return sources(passages, evidence);
    }

    static List<Source> sources(List<EvidencePassage> passages, Evidence evidence) {
        List<Source> sources = new ArrayList<>();
        for (EvidencePassage passage : passages) {
            List<TextRange> highlights = Highlight.in(
                            passage.hit().text(), evidence.asked().text())
                    .stream()
                    .map(sentence -> new TextRange(sentence.start(), sentence.end()))
                    .toList();
            sources.add(
                    new Source(sources.size() + 1, passage.hit(), highlights, passage.closeness(), passage.coverage()));
        }
        return sources;
    }
}
