package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.Store;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.index.passage.TsVector;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryWord;
import dev.lastro.text.language.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Keyword search beside BM25 over every passage, which is computed here from the stored terms alone. */
final class KeywordsBenchmark {

    private static final int PASSAGES = 100_000;
    private static final int TOP = 10;
    private static final double K1 = 1.2;
    private static final double B = 0.75;

    /** The vectors play no part, so they are small. */
    private static final int DIMENSIONS = 8;

    private record Stored(long id, Language language, int length) {}

    private record Posting(Stored passage, int count) {}

    private final LastroCollection lastro;
    private final List<Stored> passages = new ArrayList<>();
    private final Map<String, List<Posting>> postings = new HashMap<>();
    private final Set<Language> languages;
    private final double averageLength;

    private KeywordsBenchmark(LastroCollection lastro, Store store) {
        this.lastro = lastro;
        store.jdbc().query("select id, language, words, lexemes::text from " + lastro.table(), row -> {
            Stored passage =
                    new Stored(row.getLong("id"), Language.ofLabel(row.getString("language")), row.getInt("words"));
            passages.add(passage);
            TsVector.parse(row.getString("lexemes"))
                    .forEach((term, positions) -> postings.computeIfAbsent(term, unused -> new ArrayList<>())
                            .add(new Posting(passage, positions.length)));
        });
        this.languages = passages.stream().map(Stored::language).collect(Collectors.toSet());
        this.averageLength =
                passages.stream().mapToInt(Stored::length).average().orElseThrow();
    }

    static void run(BenchOptions setting) {
        List<String> claims = setting.data().claims();
        List<String> pairs = claims.stream().map(KeywordsBenchmark::middleWords).toList();
        try (BenchStack stack = new BenchStack(BenchStack.NO_CACHES)) {
            stack.provider().dimensions(DIMENSIONS);
            for (List<Text> corpus : List.of(
                    setting.data().abstracts(), new Recombiner(setting.data().abstracts()).next(PASSAGES))) {
                LastroCollection lastro = stack.collection("mock");
                lastro.add(corpus);
                stack.store().settle();
                KeywordsBenchmark benchmark = new KeywordsBenchmark(lastro, stack.store());
                Report.heading("%d keyword searches of each kind over %,d passages", claims.size(), lastro.passages());
                benchmark.measure("Two words", pairs, setting.runs());
                benchmark.measure("A whole claim", claims, setting.runs());
            }
        }
    }

    private static String middleWords(String claim) {
        List<String> words = List.of(claim.split(" "));
        return String.join(" ", words.subList(words.size() / 2 - 1, words.size() / 2 + 1));
    }

    private void measure(String kind, List<String> queries, int runs) {
        Sample overlap = new Sample();
        queries.forEach(query -> overlap.add(overlap(query)));
        Report.figure(kind + ": overlap with the true top 10", overlap.mean(), Goal.atLeast(0.98));
        Sample medians = new Sample();
        Sample tails = new Sample();
        for (int run = 0; run < runs; run++) {
            Sample millis = new Sample();
            queries.forEach(query -> millis.add(Sample.millisOf(() -> hits(query))));
            medians.add(millis.median());
            tails.add(millis.quantile(0.95));
        }
        Report.row(kind + ", p50", medians, "ms");
        Report.row(kind + ", p95", tails, "ms");
    }

    /** A passage that ties with the tenth is as right as the tenth. */
    private double overlap(String query) {
        Map<Long, Double> scores = scores(query);
        List<Double> best = scores.values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(TOP)
                .toList();
        List<Hit> hits = hits(query);
        if (best.isEmpty()) {
            return hits.isEmpty() ? 1 : 0;
        }
        return (double) hits.stream()
                        .filter(hit -> scores.getOrDefault(hit.passageId(), 0.0) >= best.getLast())
                        .count()
                / best.size();
    }

    private List<Hit> hits(String query) {
        return lastro.hitsIfAny(
                SearchRequest.builder(query).mode(SearchMode.KEYWORD).build());
    }

    private Map<Long, Double> scores(String query) {
        Map<Long, Double> scores = new HashMap<>();
        for (QueryWord word : AnalysedQuery.of(query, languages).distinctWords()) {
            Map<Long, Double> byBestTerm = new HashMap<>();
            for (String term : word.terms()) {
                List<Posting> having = postings.getOrDefault(term, List.of());
                double idf = Math.log(1 + (passages.size() - having.size() + 0.5) / (having.size() + 0.5));
                for (Posting posting : having) {
                    Stored passage = posting.passage();
                    if (word.in(passage.language()).terms().contains(term)) {
                        double damping = K1 * (1 - B + B * passage.length() / averageLength);
                        byBestTerm.merge(
                                passage.id(),
                                word.weight(passage.language())
                                        * idf
                                        * posting.count()
                                        * (K1 + 1)
                                        / (posting.count() + damping),
                                Math::max);
                    }
                }
            }
            byBestTerm.forEach((id, score) -> scores.merge(id, score, Double::sum));
        }
        return scores;
    }
}
