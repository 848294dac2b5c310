package dev.lastro.server.api.answers;

import dev.lastro.server.api.http.ReplyBudget;
import dev.lastro.server.api.search.Search;
import dev.lastro.server.api.search.Searcher;
import dev.lastro.server.api.traces.Cached;
import dev.lastro.server.api.traces.Trace;
import java.time.Clock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The path of a question. Only the work in PostgreSQL holds a place in the shedder; waiting for a model does not. */
@Component
class Answerer {
    /** Kept back from the models, for storing the answer and writing the reply. */
    private static final Duration TO_REPLY = Duration.ofMillis(150);

    private final Searcher searcher;
    private final EvidenceFinder finder;
    private final AnswerCache cache;
    private final AnswerGenerator generator;
    private final AnswerSettings settings;
    private final ReplyBudget replies;
    private final Clock clock;

    Answerer(
            Searcher searcher,
            EvidenceFinder finder,
            AnswerCache cache,
            AnswerGenerator generator,
            AnswerSettings settings,
            ReplyBudget replies,
            Clock clock) {
        this.searcher = searcher;
        this.finder = finder;
        this.cache = cache;
        this.generator = generator;
        this.settings = settings;
        this.replies = replies;
        this.clock = clock;
    }

    AnswerReply answer(String collection, Search question, Trace trace) {
        Deadline deadline =
                new Deadline(clock.instant().plus(settings.timeout()).minus(TO_REPLY), clock);
        Evidence evidence =
                searcher.bound(collection, question, (view, redacted) -> finder.find(view, redacted, deadline, trace));
        trace.used(
                evidence.found().generation(),
                evidence.passages().stream().map(EvidencePassage::hit).toList(),
                evidence.found().degraded());
        AnswerOutcome outcome;
        // The hits are held for as long as the model takes, and their metadata can be megabytes.
        try (ReplyBudget.Reservation ignored = replies.reserve(evidence.found().hits().stream()
                .mapToLong(hit -> hit.metadata().length() + hit.text().length())
                .sum())) {
            outcome = decide(evidence, deadline, trace);
        }
        if (outcome instanceof AnswerOutcome.Judged judged && judged.cache() != Cached.MISS) {
            trace.answeredFrom(judged.cache());
            judged.written().tokens().forEach(trace::saved);
        }
        return AnswerReply.of(evidence, honest(outcome, evidence), trace);
    }

    private AnswerOutcome decide(Evidence evidence, Deadline deadline, Trace trace) {
        if (!evidence.strong()) {
            return new AnswerOutcome.WeakEvidence();
        }
        if (!generator.isConfigured()) {
            return new AnswerOutcome.EvidenceOnly();
        }
        return cache.through(
                evidence,
                generator.identity(),
                generator.isHealthy(),
                deadline,
                trace,
                () -> generator.write(evidence, deadline, trace));
    }

    /** A search that went without a part, or lost a hit, may have missed the passage, so it cannot say that there is none. */
    private static AnswerOutcome honest(AnswerOutcome outcome, Evidence evidence) {
        boolean foundNothing = outcome instanceof AnswerOutcome.WeakEvidence
                || (outcome instanceof AnswerOutcome.Judged judged
                        && judged.written().answer() == null);
        return foundNothing && evidence.degraded() ? new AnswerOutcome.Degraded(Reason.RETRIEVAL_DEGRADED) : outcome;
    }
}
