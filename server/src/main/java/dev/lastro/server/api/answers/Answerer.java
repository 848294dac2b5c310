package dev.lastro.server.api.answers;

import dev.lastro.server.api.answers.cache.AnswerCache;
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
    private final Author author;
    private final AnswerSettings settings;
    private final ReplyBudget replies;
    private final Clock clock;

    Answerer(
            Searcher searcher,
            EvidenceFinder finder,
            AnswerCache cache,
            Author author,
            AnswerSettings settings,
            ReplyBudget replies,
            Clock clock) {
        this.searcher = searcher;
        this.finder = finder;
        this.cache = cache;
        this.author = author;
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
                evidence.exhibits().stream().map(Exhibit::hit).toList(),
                evidence.found().degraded());
        Outcome outcome;
        // The hits are held for as long as the model takes, and their metadata can be megabytes.
        try (ReplyBudget.Reservation ignored = replies.reserve(evidence.found().hits().stream()
                .mapToLong(hit -> hit.metadata().length() + hit.text().length())
                .sum())) {
            outcome = decide(evidence, deadline, trace);
        }
        if (outcome instanceof Outcome.Judged judged && judged.cache() != Cached.MISS) {
            trace.answeredFrom(judged.cache());
            judged.written().tokens().forEach(trace::saved);
        }
        return AnswerReply.of(evidence, honest(outcome, evidence), trace);
    }

    private Outcome decide(Evidence evidence, Deadline deadline, Trace trace) {
        if (!evidence.strong()) {
            return new Outcome.WeakEvidence();
        }
        if (!author.isConfigured()) {
            return new Outcome.EvidenceOnly();
        }
        return cache.through(
                evidence,
                author.identity(),
                author.isHealthy(),
                deadline,
                trace,
                () -> author.write(evidence, deadline, trace));
    }

    /** A search that went without a part, or lost a hit, may have missed the passage, so it cannot say that there is none. */
    private static Outcome honest(Outcome outcome, Evidence evidence) {
        boolean foundNothing = outcome instanceof Outcome.WeakEvidence
                || (outcome instanceof Outcome.Judged judged && judged.written().answer() == null);
        return foundNothing && evidence.degraded() ? new Outcome.Degraded(Reason.RETRIEVAL_DEGRADED) : outcome;
    }
}
