package dev.lastro.server.api.admin;

import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.search.Scope;
import dev.lastro.measures.relevance.Relevance;
import dev.lastro.server.api.search.Search;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Asks the golden questions of the active generation and of a candidate, and compares the rankings. */
@Component
class GoldenComparison {

    private static final String METHOD = "golden";

    /** Passages enough to hold ten documents. */
    private static final int K = 50;

    private final QualityGateSearcher searches;
    private final Clock clock;

    GoldenComparison(QualityGateSearcher searches, Clock clock) {
        this.searches = searches;
        this.clock = clock;
    }

    GateVerdict judge(GoldenSet golden, Generation active, Generation candidate) {
        List<GateVerdict.Drop> all = golden.questions().stream()
                .map(question -> ask(question, active, candidate))
                .toList();
        double before =
                all.stream().mapToDouble(GateVerdict.Drop::before).average().orElseThrow();
        double after =
                all.stream().mapToDouble(GateVerdict.Drop::after).average().orElseThrow();
        if (before == 0 && after == 0) {
            String useless = "No golden question finds its documents on either generation; check their tenants and ids";
            return new GateVerdict(false, METHOD, useless, before, after, List.of(), clock.instant());
        }
        List<GateVerdict.Drop> worse = all.stream()
                .filter(question -> question.after() < question.before())
                .sorted(Comparator.comparingDouble(question -> question.after() - question.before()))
                .toList();
        String reason = String.format(
                Locale.ROOT,
                "nDCG@10 goes from %.3f to %.3f over %d golden questions, of which %d got worse; a drop of %.3f is tolerated",
                before,
                after,
                all.size(),
                worse.size(),
                golden.tolerance());
        return new GateVerdict(
                before - after <= golden.tolerance(), METHOD, reason, before, after, worse, clock.instant());
    }

    private GateVerdict.Drop ask(GoldenSet.Question question, Generation active, Generation candidate) {
        Scope scope = new Scope(question.tenant(), question.groups());
        Search search = QualityGateSearcher.of(scope, question.question(), SearchMode.HYBRID, K);
        return new GateVerdict.Drop(
                question.question(),
                question.tenant(),
                ndcg(question, searches.inActive(active, search)),
                ndcg(question, searches.inCandidate(candidate, search)));
    }

    private static double ndcg(GoldenSet.Question question, List<Hit> hits) {
        Map<String, Integer> grades =
                question.expected().stream().distinct().collect(Collectors.toMap(id -> id, id -> 1));
        return Relevance.of(hits.stream().map(Hit::documentId).toList(), grades).ndcg();
    }
}
