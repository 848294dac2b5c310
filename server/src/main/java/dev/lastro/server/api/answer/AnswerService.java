package dev.lastro.server.api.answer;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.search.QueryValidator;
import dev.lastro.server.api.search.Search;
import dev.lastro.server.api.search.Searcher;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.ReplyBudget;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.text.answer.Conversation;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The path of a question. Only the work in PostgreSQL holds a place in the shedder; waiting for a model does not. */
@Service
public class AnswerService {

    private static final int DEFAULT_K = 5;
    private static final int MAX_K = 50;

    private final QueryValidator queries;
    private final Tracer tracer;
    private final Searcher searcher;
    private final EvidenceFinder finder;
    private final AnswerCache cache;
    private final AnswerGenerator generator;
    private final AnswerSettings settings;
    private final ReplyBudget replies;
    private final AnswerMetrics metrics;
    private final Clock clock;

    AnswerService(
            QueryValidator queries,
            Tracer tracer,
            Searcher searcher,
            EvidenceFinder finder,
            AnswerCache cache,
            AnswerGenerator generator,
            AnswerSettings settings,
            ReplyBudget replies,
            AnswerMetrics metrics,
            Clock clock) {
        this.queries = queries;
        this.tracer = tracer;
        this.searcher = searcher;
        this.finder = finder;
        this.cache = cache;
        this.generator = generator;
        this.settings = settings;
        this.replies = replies;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** With events, the evidence and each verified claim go to them before the reply is returned. */
    public AnswerReply answer(Caller caller, String collection, AnswerRequest request, @Nullable AnswerEvents events) {
        caller.require(Role.READ);
        Search question = new Search(
                caller.scope(request.groups()),
                queries.text("question", request.question()),
                SearchMode.HYBRID,
                queries.filter(request.filter()),
                SearchOptions.top(Validation.inRange("k", request.k(), DEFAULT_K, 1, MAX_K)),
                Priority.ANSWER.of(caller));
        Conversation conversation = Conversations.of(request, queries);
        return tracer.trace("answer", question.scope().tenant(), collection, trace -> {
            trace.answeredFrom(CacheOutcome.MISS);
            AnswerReply reply = answer(collection, question, conversation, new AnswerProgress(events), trace);
            trace.ended(reply.status().label(), reply.reason());
            metrics.count(reply);
            return reply;
        });
    }

    private AnswerReply answer(
            String collection, Search question, Conversation conversation, AnswerProgress progress, Trace trace) {
        Deadline deadline = Deadline.toReplyWithin(settings.timeout(), clock);
        Evidence evidence = searcher.bound(
                collection,
                question,
                (view, redacted) -> finder.find(
                        view, redacted, conversation.map(view.settings().redaction()::apply), deadline, trace));
        trace.used(
                evidence.found().generation(),
                evidence.passages().stream().map(EvidencePassage::hit).toList(),
                evidence.found().degraded());
        AnswerOutcome outcome;
        // The hits are held for as long as the model takes, and their metadata can be megabytes.
        try (ReplyBudget.Reservation ignored = replies.reserve(evidence.found().hits().stream()
                .mapToLong(hit -> hit.metadata().json().length() + hit.text().length())
                .sum())) {
            outcome = decide(evidence, deadline, trace, progress);
        }
        if (outcome instanceof AnswerOutcome.Judged judged && judged.cache() != CacheOutcome.MISS) {
            trace.answeredFrom(judged.cache());
            judged.generated().tokens().forEach(trace::saved);
        }
        AnswerReply reply = AnswerReplies.of(evidence, degradeIfSearchWasPartial(outcome, evidence), trace);
        progress.evidence(evidence, reply::evidence);
        if (outcome instanceof AnswerOutcome.Judged judged) {
            progress.claims(judged.generated().claims());
        }
        return reply;
    }

    private AnswerOutcome decide(Evidence evidence, Deadline deadline, Trace trace, AnswerProgress progress) {
        if (!evidence.strong()) {
            return new AnswerOutcome.WeakEvidence();
        }
        if (generator.model().isEmpty()) {
            return new AnswerOutcome.EvidenceOnly();
        }
        return cache.through(
                evidence,
                generator.identity(),
                generator.isHealthy(),
                deadline,
                trace,
                () -> progress.evidence(evidence, () -> AnswerReplies.sources(evidence.passages(), evidence)),
                () -> generator.write(evidence, deadline, trace, progress));
    }

    /** A search that went without a part, or lost a hit, may have missed the passage, so it cannot say that there is none. */
    private static AnswerOutcome degradeIfSearchWasPartial(AnswerOutcome outcome, Evidence evidence) {
        boolean foundNothing = outcome instanceof AnswerOutcome.WeakEvidence
                || (outcome instanceof AnswerOutcome.Judged judged
                        && judged.generated().answer() == null);
        return foundNothing && evidence.degraded() ? new AnswerOutcome.Degraded(Reason.RETRIEVAL_DEGRADED) : outcome;
    }
}
