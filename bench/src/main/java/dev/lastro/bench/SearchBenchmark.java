package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.measure.Turns;
import dev.lastro.client.model.SearchMode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Hybrid search over a large index, beside the least that a vector search costs and the usual hybrid in SQL. */
final class SearchBenchmark {

    private static final int PASSAGES = 100_000;
    private static final int WARM_UP_PASSES = 15;
    private static final int SLOW_WARM_UP_QUERIES = 30;

    private record Way(String name, Consumer<String> search) {}

    private SearchBenchmark() {}

    static void run(BenchOptions setting) {
        List<String> queries = setting.data().claims();
        List<Text> corpus = new Recombiner(setting.data().abstracts()).next(PASSAGES);
        try (BenchStack fleet = new BenchStack(BenchStack.NO_CACHES);
                MiniLm model = new MiniLm()) {
            LastroCollection lastro = fleet.collection("minilm");
            lastro.add(corpus);
            fleet.store().settle();
            Report.heading(
                    "%d searches over %,d passages, with minilm and no caches", queries.size(), lastro.passages());
            PlainSql sql = new PlainSql(fleet.store(), lastro.table(), model);
            latency(lastro, sql, queries, setting.runs());
            Report.figure("Vector recall@10 against exact search", recall(lastro, sql, queries), Goal.atLeast(0.95));
            Report.figure("api, resident", ScaleBenchmark.mebibytes(fleet.api()), "MiB");
            Report.figure("worker, resident", ScaleBenchmark.mebibytes(fleet.worker()), "MiB");
        }
    }

    private static void latency(LastroCollection lastro, PlainSql sql, List<String> queries, int runs) {
        Way hybrid = new Way("Lastro's hybrid, over HTTP", query -> lastro.hits(query, SearchMode.HYBRID));
        Way bare = new Way("A bare embedding and HNSW query", sql::nearest);
        Way anyWord = new Way("The same, fused with an any-word ts_rank query", sql::hybrid);
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            queries.forEach(hybrid.search().andThen(bare.search()));
        }
        queries.stream().limit(SLOW_WARM_UP_QUERIES).forEach(anyWord.search());
        Map<Way, Sample> p50 = Turns.take(runs, List.of(hybrid, bare, anyWord), way -> {
            Sample millis = new Sample();
            queries.forEach(
                    query -> millis.add(Sample.millisOf(() -> way.search().accept(query))));
            return millis.median();
        });
        p50.forEach((way, sample) -> Report.row(way.name() + ", p50", sample, "ms"));
        ToDoubleFunction<Way> median = way -> requireNonNull(p50.get(way)).median();
        Report.figure(
                "Lastro over the bare query",
                median.applyAsDouble(hybrid) / median.applyAsDouble(bare),
                Goal.atMost(3));
        Report.figure(
                "Lastro over the any-word hybrid",
                median.applyAsDouble(hybrid) / median.applyAsDouble(anyWord),
                Goal.atMost(0.2));
    }

    private static double recall(LastroCollection lastro, PlainSql sql, List<String> queries) {
        Sample found = new Sample();
        for (String query : queries) {
            List<@Nullable String> exact = sql.exact(query);
            long shared = lastro.hits(query, SearchMode.VECTOR).stream()
                    .filter(hit -> exact.contains(hit.text()))
                    .count();
            found.add((double) shared / exact.size());
        }
        return found.mean();
    }
}
