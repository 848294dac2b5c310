package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.LuceneHybrid;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.measure.Turns;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchRequest;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hybrid search over a large index, whole and narrowed, beside the least that a vector search costs. */
final class SearchBenchmark {

    static final int PASSAGES = 100_000;

    private static final int MILLION = 1_000_000;
    private static final int WARM_UP_PASSES = 15;
    private static final int SLOW_WARM_UP_QUERIES = 30;

    private static final String GROUP = "staff";

    private record Way(String name, Consumer<String> search) {}

    /** What a search may see, as a request states it and as a condition on documents {@code d}. */
    private record Part(
            String name, LastroCollection tenant, UnaryOperator<SearchRequest.Builder> request, String condition) {
        List<Hit> hits(String query, SearchMode mode) {
            return tenant.hits(
                    request.apply(SearchRequest.builder(query).mode(mode)).build());
        }

        Way way() {
            return new Way(name, query -> hits(query, SearchMode.HYBRID));
        }
    }

    private final KeptCorpus corpus;
    private final List<String> queries;
    private final int runs;
    private final PlainSql sql;
    private final Part whole;
    private final Way hybrid;
    private final Way bare;

    private SearchBenchmark(KeptCorpus corpus, BenchOptions setting) {
        this.corpus = corpus;
        this.queries = setting.data().claims();
        this.runs = setting.runs();
        this.sql = new PlainSql(corpus.stack().store(), corpus.large().table(), corpus.model());
        this.whole = new Part("Lastro's hybrid, over HTTP", corpus.large(), request -> request, "d.tenant = 'bench'");
        this.hybrid = whole.way();
        this.bare = new Way("A bare embedding and HNSW query", sql::nearest);
    }

    static void run(BenchOptions setting) {
        try (KeptCorpus corpus = new KeptCorpus(setting.data(), PASSAGES)) {
            SearchBenchmark benchmark = new SearchBenchmark(corpus, setting);
            benchmark.measure(Goal.atMost(2));
            benchmark.otherHybrids();
        }
    }

    static void runOnAMillion(BenchOptions setting) {
        try (KeptCorpus corpus = new KeptCorpus(setting.data(), MILLION)) {
            new SearchBenchmark(corpus, setting).measure(Goal.atMost(2.5));
        }
    }

    private void measure(Goal overBare) {
        Report.heading(
                "%d searches over %,d passages, with no caches",
                queries.size(), corpus.large().passages());
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            queries.forEach(hybrid.search().andThen(bare.search()));
        }
        List<Part> narrowed = List.of(
                new Part(
                        "A filter that keeps 10%",
                        corpus.large(),
                        request -> request.filter("{\"n\": {\"$lt\": 100}}"),
                        whole.condition() + " and (d.metadata ->> 'n')::int < 100"),
                new Part(
                        "A filter that keeps 0.1%",
                        corpus.large(),
                        request -> request.filter("{\"n\": 0}"),
                        whole.condition() + " and (d.metadata ->> 'n')::int = 0"),
                new Part("A tenant that is 1%", corpus.small(), request -> request, "d.tenant = 'small'"));
        Map<Way, Sample> p50 =
                medians(Stream.concat(Stream.of(hybrid, bare), narrowed.stream().map(Part::way))
                        .toList());
        double plainOverBare = ratio(p50, hybrid.name(), bare.name());
        Report.figure("Lastro over the bare query", plainOverBare, overBare);
        Sample plain = millis(hybrid);
        Report.figure("Lastro's p99 over its p50", plain.quantile(0.99) / plain.median(), Goal.atMost(4));
        recall(whole);
        for (Part part : narrowed) {
            Report.figure(
                    part.name() + ", over the plain search", ratio(p50, part.name(), hybrid.name()), Goal.atMost(1.5));
            recall(part);
        }
        withGroups(plainOverBare);
        footprint();
    }

    /** The two cannot take turns, so each is set against the bare query of its own time. */
    private void withGroups(double plainOverBare) {
        corpus.restrictTo(GROUP);
        Part grouped = new Part(
                "Groups on every document",
                corpus.large(),
                request -> request.groups(List.of(GROUP)),
                whole.condition());
        double overBare = ratio(medians(List.of(grouped.way(), bare)), grouped.name(), bare.name());
        Report.figure(grouped.name() + ", over the plain search", overBare / plainOverBare, Goal.atMost(1.5));
        recall(grouped);
        corpus.restrictTo(null);
    }

    private void otherHybrids() {
        Report.heading("Beside other hybrids");
        try (LuceneHybrid index = new LuceneHybrid(sql.store(), sql.table(), corpus.model())) {
            Way lucene = new Way("Lucene's, in process", index::search);
            Way anyWord = new Way("HNSW fused with an any-word ts_rank query", sql::hybrid);
            for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
                queries.forEach(lucene.search());
            }
            queries.stream().limit(SLOW_WARM_UP_QUERIES).forEach(anyWord.search());
            Map<Way, Sample> p50 = medians(List.of(hybrid, lucene, anyWord));
            Report.figure("Lastro over Lucene", ratio(p50, hybrid.name(), lucene.name()), "times");
            Report.figure(
                    "Lastro over the any-word hybrid", ratio(p50, hybrid.name(), anyWord.name()), Goal.atMost(0.2));
        }
    }

    private void footprint() {
        Report.figure("api, resident", ScaleBenchmark.mebibytes(corpus.stack().api()), "MiB");
        Report.figure(
                "worker, resident", ScaleBenchmark.mebibytes(corpus.stack().worker()), "MiB");
        Report.figure("The database", sql.store().mebibytes("pg_database_size(current_database())"), "MiB");
        Report.figure(
                "Of that, passages and their indexes",
                sql.store().mebibytes("pg_total_relation_size('" + sql.table() + "')"),
                "MiB");
        Report.figure("Of that, HNSW", sql.store().mebibytes("pg_relation_size('" + sql.table() + "_hnsw')"), "MiB");
    }

    private Map<Way, Sample> medians(List<Way> ways) {
        Map<Way, Sample> p50 = Turns.take(runs, ways, way -> millis(way).median());
        p50.forEach((way, sample) -> Report.row(way.name() + ", p50", sample, "ms"));
        return p50;
    }

    private Sample millis(Way way) {
        return Sample.of(queries, query -> Sample.millisOf(() -> way.search().accept(query)));
    }

    private static double ratio(Map<Way, Sample> p50, String one, String other) {
        Map<String, Double> byName = p50.entrySet().stream()
                .collect(Collectors.toMap(
                        way -> way.getKey().name(), way -> way.getValue().median()));
        return requireNonNull(byName.get(one)) / requireNonNull(byName.get(other));
    }

    private void recall(Part part) {
        Sample found = Sample.of(queries, query -> {
            List<@Nullable Long> exact = sql.exact(query, part.condition());
            return (double) part.hits(query, SearchMode.VECTOR).stream()
                            .filter(hit -> exact.contains(hit.passageId()))
                            .count()
                    / exact.size();
        });
        Report.figure(part.name() + ": vector recall@10", found.mean(), Goal.atLeast(0.95));
    }
}
