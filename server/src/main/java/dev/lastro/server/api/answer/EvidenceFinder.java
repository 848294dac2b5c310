package dev.lastro.server.api.answer;

import dev.lastro.client.model.Hit;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.search.EvidenceScorer;
import dev.lastro.index.search.Query;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.server.api.search.Search;
import dev.lastro.server.api.search.SearchResult;
import dev.lastro.server.api.search.Searcher;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.Conversation;
import dev.lastro.text.answer.Prompt;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Searches for a question, judges whether anything found bears on it, and picks the passages for the prompt. */
@Component
class EvidenceFinder {
    /** Twice as many are retrieved as are wanted, to make up for the duplicates. */
    private static final int SPARE = 2;

    /** The share of the context that a conversation's history may take. */
    private static final int HISTORY_SHARE = 4;

    private final Searcher searcher;
    private final EvidenceScorer scorer;
    private final EvidenceJudge judge;
    private final LoadShedder shedder;
    private final FollowUps followUps;
    private final AnswerGenerator generator;
    private final AnswerSettings settings;

    EvidenceFinder(
            Searcher searcher,
            EvidenceScorer scorer,
            EvidenceJudge judge,
            LoadShedder shedder,
            FollowUps followUps,
            AnswerGenerator generator,
            AnswerSettings settings) {
        this.searcher = searcher;
        this.scorer = scorer;
        this.judge = judge;
        this.shedder = shedder;
        this.followUps = followUps;
        this.generator = generator;
        this.settings = settings;
    }

    /** An edit between the search and the scoring takes a hit away, and only another search finds its new text. */
    Evidence find(CollectionView collection, Search question, Conversation whole, Deadline deadline, Trace trace) {
        Conversation conversation = whole.within(settings.contextTokens() / HISTORY_SHARE, generator::countTokens);
        Inquiry inquiry = new Inquiry(
                collection,
                question,
                conversation,
                followUps.makeWhole(question.text(), conversation, deadline, trace));
        Evidence first = findOnce(inquiry, deadline, trace);
        return first.lostHits() && !deadline.hasPassed() ? findOnce(inquiry, deadline, trace) : first;
    }

    private Evidence findOnce(Inquiry inquiry, Deadline deadline, Trace trace) {
        Search question = inquiry.question();
        SearchOptions options = new SearchOptions(SPARE * question.k(), 0, false, 0, false, 1);
        List<Found> searches = inquiry.whole().question().queries().stream()
                .map(query -> question.with(options).reworded(query))
                .map(search -> new Found(search, searcher.search(inquiry.collection(), search, deadline.left(), trace)))
                .sorted(Comparator.comparingDouble(Found::relevance).reversed())
                .toList();
        SearchResult merged = merge(searches.stream().map(Found::result).toList());
        SearchResult found = inquiry.whole().degraded() ? merged.without("rewrite") : merged;
        if (found.hits().isEmpty()) {
            return inquiry.evidence(found, List.of(), false, false);
        }
        return shedder.run(question.ticket(), () -> weigh(inquiry, searches, found, deadline, trace));
    }

    /** A message has evidence if any of the searches for it has, among the hits that are still there. */
    private Evidence weigh(Inquiry inquiry, List<Found> searches, SearchResult found, Deadline deadline, Trace trace) {
        Search best = searches.getFirst().search();
        EvidenceScorer.ScoredHits scored = trace.time(
                "appraise",
                () -> scorer.score(
                        best.scope(), inquiry.collection().active(), best.words(), found.vector(), found.hits()));
        EvidenceThreshold threshold = EvidenceThreshold.of(
                settings.minEvidence(), scored.tenantPassages(), Math.max(1, searches.size() - 1), scored.curve());
        Set<Long> remaining =
                scored.hits().stream().map(it -> it.hit().passageId()).collect(Collectors.toSet());
        boolean strong = false;
        boolean degraded = false;
        for (int i = 0; i < searches.size() && !strong; i++) {
            Found one = searches.get(i);
            EvidenceJudge.Verdict verdict =
                    judge.judge(one.search().words(), one.among(remaining), threshold, deadline, trace);
            strong = verdict.strong();
            degraded |= verdict.degraded();
        }
        double floor = threshold.floor(
                scored.hits().stream()
                        .mapToDouble(it -> it.hit().relevance())
                        .max()
                        .orElse(0),
                strong);
        List<EvidencePassage> candidates = scored.hits().stream()
                .filter(it -> it.hit().relevance() >= floor)
                .map(it -> passageOf(it, found.vector()))
                .toList();
        return inquiry.evidence(
                degraded ? found.without("rerank") : found,
                choose(inquiry, candidates),
                strong,
                remaining.size() < found.hits().size());
    }

    /** The best hit of each search, then the second of each, and so on. */
    private static SearchResult merge(List<SearchResult> results) {
        Map<Long, Hit> hits = new LinkedHashMap<>();
        int longest =
                results.stream().mapToInt(result -> result.hits().size()).max().orElse(0);
        for (int rank = 0; rank < longest; rank++) {
            for (SearchResult result : results) {
                result.hits().stream()
                        .skip(rank)
                        .findFirst()
                        .ifPresent(hit -> hits.merge(
                                hit.passageId(),
                                hit,
                                BinaryOperator.maxBy(Comparator.comparingDouble(Hit::relevance))));
            }
        }
        SearchResult best = results.getFirst();
        List<String> degraded = results.stream()
                .flatMap(result -> result.degraded().stream())
                .distinct()
                .toList();
        return new SearchResult(List.copyOf(hits.values()), degraded, best.generation(), best.vector());
    }

    private static EvidencePassage passageOf(EvidenceScorer.ScoredHit scored, Query.@Nullable Vector vector) {
        return new EvidencePassage(
                scored.hit(),
                scored.documentKey(),
                vector == null ? 0 : Math.clamp(vector.closeness(scored.cosine()), 0, 1),
                scored.coverage());
    }

    private List<EvidencePassage> choose(Inquiry inquiry, List<EvidencePassage> candidates) {
        int budget = settings.contextTokens()
                - generator.countTokens(Prompt.asking(inquiry.question().text(), List.of(), inquiry.conversation()));
        return new PassageChoice(budget, generator::countTokens)
                .choose(
                        inquiry.whole().question().text(),
                        candidates,
                        inquiry.question().k());
    }

    private record Inquiry(
            CollectionView collection, Search question, Conversation conversation, FollowUps.Whole whole) {

        Evidence evidence(SearchResult found, List<EvidencePassage> passages, boolean strong, boolean lostHits) {
            return new Evidence(
                    collection, question, whole.question(), conversation, found, passages, strong, lostHits);
        }
    }

    private record Found(Search search, SearchResult result) {

        double relevance() {
            return result.hits().stream().mapToDouble(Hit::relevance).max().orElse(0);
        }

        List<Hit> among(Set<Long> passageIds) {
            return result.hits().stream()
                    .filter(hit -> passageIds.contains(hit.passageId()))
                    .toList();
        }
    }
}
