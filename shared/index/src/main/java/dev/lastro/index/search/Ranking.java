package dev.lastro.index.search;

import dev.lastro.client.model.SearchMode;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryLanguage;
import dev.lastro.text.language.Language;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Puts one search's passages in order, a round at a time. Each round asks both sides for their best among what is not yet
 * placed. The rounds do not depend on the page that is wanted, so pages neither repeat nor skip a passage.
 */
final class Ranking {

    private static final int FIRST_DEPTH = 50;
    private static final int DEPTH_GROWTH = 3;
    private static final int MAX_DEPTH = 450;

    /** How many of its keyword candidates a hybrid search needs to be the best by BM25. */
    private static final int EXACT_IN_HYBRID = 10;

    /** A passage that has its place. */
    record Ranked(long id, double score, double relevance) {}

    private final Query query;
    private final Query.@Nullable Vector vector;
    private final AnalysedQuery analysed;
    private final QueryLanguage language;
    private final Bm25 bm25;
    private final Proximity proximity;
    private final KeywordRetriever keywords;
    private final @Nullable VectorRetriever vectors;
    private final Map<Long, Signals> signals = new HashMap<>();
    private final List<Ranked> ranked = new ArrayList<>();

    /** The ids of the passages that have had their turn or, when collapsing, the keys of their documents. */
    private final Set<Long> passed = new HashSet<>();

    Ranking(
            Query query,
            Query.@Nullable Vector vector,
            AnalysedQuery analysed,
            Bm25 bm25,
            @Nullable VectorRetriever vectors) {
        this.query = query;
        this.vector = vector;
        this.analysed = analysed;
        this.language = new QueryLanguage(analysed);
        this.bm25 = bm25;
        this.proximity = new Proximity(analysed, bm25);
        this.keywords = KeywordRetriever.exact(bm25);
        this.vectors = vectors;
    }

    /** The wanted page. It ends early at a round in which nothing is relevant enough. */
    List<Ranked> page(PassageScan scan) {
        SearchOptions options = query.options();
        // BM25's order is exact, and so the same at any depth.
        boolean isExact = query.mode() == SearchMode.KEYWORD && options.minRelevance() == 0 && !options.collapse();
        int depth = isExact ? options.end() : FIRST_DEPTH;
        boolean hasMore = true;
        while (hasMore && ranked.size() < options.end()) {
            ScopeFilter rest = options.collapse()
                    ? scan.scope().withoutDocuments(passed)
                    : scan.scope().withoutPassages(passed);
            List<TopMatches.Scored> best = best(scan.within(rest), depth);
            int before = ranked.size();
            best.forEach(this::place);
            hasMore = best.size() == depth && ranked.size() > before;
            depth = Math.min(MAX_DEPTH, DEPTH_GROWTH * depth);
        }
        return options.page(ranked);
    }

    private List<TopMatches.Scored> best(PassageScan scan, int depth) {
        if (query.mode() == SearchMode.KEYWORD) {
            return inOrder(keywords.best(scan, depth, depth, analysed.phrases()), bm25::score, depth);
        }
        if (query.mode() == SearchMode.VECTOR && vectors != null) {
            return inOrder(vectors.nearest(scan, depth), Match::cosine, depth);
        }
        List<Match> nearest = vectors == null ? List.of() : vectors.nearest(scan, depth);
        List<Match> candidates = new ArrayList<>(
                vectors == null
                        ? keywords.best(scan, depth, depth, List.of())
                        : KeywordRetriever.besideVectors(bm25, nearest).best(scan, depth, EXACT_IN_HYBRID, List.of()));
        if (!analysed.phrases().isEmpty()) {
            candidates.addAll(keywords.best(scan, depth, depth, analysed.phrases()));
        }
        candidates.addAll(nearest);
        double vectorWeight = vectorWeight(candidates);
        return inOrder(candidates, match -> ScoreFusion.score(signals(match), vectorWeight), depth);
    }

    /** One for all, or passages in two languages could not be compared. The best keyword match tells the language. */
    private double vectorWeight(List<Match> candidates) {
        if (vector == null || candidates.isEmpty()) {
            return 0;
        }
        Language written = candidates.getFirst().language();
        return ScoreFusion.vectorWeight(written, vector.knows().test(written));
    }

    private void place(TopMatches.Scored scored) {
        Match match = scored.match();
        double relevance = RelevanceModel.of(vector, language, match.language())
                .relevance(signals(match), bm25.queryLength(match.language()));
        if (passed.add(query.options().collapse() ? match.documentKey() : match.id())
                && relevance >= query.options().minRelevance()) {
            // A later round can find a passage that both sides of an earlier one passed over.
            double score = ranked.isEmpty()
                    ? scored.score()
                    : Math.min(scored.score(), ranked.getLast().score());
            ranked.add(new Ranked(match.id(), score, relevance));
        }
    }

    private Signals signals(Match match) {
        return signals.computeIfAbsent(match.id(), id -> Signals.of(match, vector, bm25, proximity));
    }

    private static List<TopMatches.Scored> inOrder(List<Match> matches, ToDoubleFunction<Match> score, int count) {
        Set<Long> seen = new HashSet<>();
        return matches.stream()
                .filter(match -> seen.add(match.id()))
                .map(match -> new TopMatches.Scored(match, score.applyAsDouble(match)))
                .sorted(TopMatches.Scored.BEST_FIRST)
                .limit(count)
                .toList();
    }
}
