package dev.lastro.server.api.answer;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.search.EvidenceScorer;
import dev.lastro.index.search.Query;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.server.api.search.Search;
import dev.lastro.server.api.search.SearchResult;
import dev.lastro.server.api.search.Searcher;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.NearDuplicates;
import dev.lastro.text.answer.Questions;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Searches for a question, judges whether anything found bears on it, and picks the passages for the prompt. */
@Component
class EvidenceFinder {
    /** Twice as many are retrieved as are wanted, to make up for the duplicates. */
    private static final int SPARE = 2;

    /** The share of {@code min-evidence} under which a passage is only noise beside a stronger one. */
    private static final double NOISE = 0.5;

    /** The share of it that is asked for while there are no vectors, and so no closeness to add. */
    private static final double BY_WORDS_ALONE = 0.65;

    private final Searcher searcher;

    private final EvidenceScorer scorer;
    private final LoadShedder shedder;
    private final AnswerGenerator generator;
    private final AnswerSettings settings;

    EvidenceFinder(
            Searcher searcher,
            EvidenceScorer scorer,
            LoadShedder shedder,
            AnswerGenerator generator,
            AnswerSettings settings) {
        this.searcher = searcher;

        this.scorer = scorer;
        this.shedder = shedder;
        this.generator = generator;
        this.settings = settings;
    }

    /** An edit between the search and the appraisal takes a hit away, and only another search finds its new text. */
    Evidence find(CollectionView collection, Search question, Deadline deadline, Trace trace) {
        Evidence first = findOnce(collection, question, deadline, trace);
        return first.lostHits() && !deadline.hasPassed() ? findOnce(collection, question, deadline, trace) : first;
    }

    private Evidence findOnce(CollectionView collection, Search question, Deadline deadline, Trace trace) {
        SearchResult found = searcher.search(
                collection, question.with(SearchOptions.top(SPARE * question.k())), deadline.left(), trace);
        if (found.hits().isEmpty()) {
            return new Evidence(collection, question, found, List.of(), false, false);
        }

        return shedder.run(
                question.priority(), () -> trace.time("appraise", () -> appraise(collection, question, found)));
    }

    private Evidence appraise(CollectionView collection, Search question, SearchResult found) {
        Query.Vector vector = found.vector();
        List<EvidencePassage> candidates = scorer
                .appraise(
                        question.scope(),
                        collection.active(),
                        Questions.subjectOf(question.words()),
                        found.vectorValues(),
                        found.hits())
                .stream()
                .map(passage -> new EvidencePassage(
                        passage.hit(),
                        passage.documentKey(),
                        vector == null ? 0 : Math.clamp(vector.closeness(passage.cosine()), 0, 1),
                        passage.coverage()))
                .toList();
        double needed = settings.minEvidence() * (vector != null ? 1 : BY_WORDS_ALONE);
        List<EvidencePassage> chosen = choose(question, candidates, NOISE * needed);
        boolean strong = chosen.stream().anyMatch(passage -> passage.strength() >= needed);
        boolean lostHits = candidates.size() < found.hits().size();
        return new Evidence(collection, question, found, chosen, strong, lostHits);
    }

    /** The best passage is kept even if it alone is over the budget. */
    private List<EvidencePassage> choose(Search question, List<EvidencePassage> candidates, double leastStrength) {
        NearDuplicates duplicates = new NearDuplicates(question.text());
        List<EvidencePassage> chosen = new ArrayList<>();
        int tokens = 0;
        for (EvidencePassage candidate : candidates) {
            if (chosen.size() < question.k()
                    && candidate.strength() >= leastStrength
                    && duplicates.isNew(candidate.text())) {
                tokens += generator.countTokens(candidate.text());
                if (tokens > settings.contextTokens() && !chosen.isEmpty()) {
                    break;
                }
                chosen.add(candidate);
            }
        }
        return chosen;
    }
}
