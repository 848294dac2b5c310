package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.model.SearchMode;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** One tenant's searches while a large one in the same collection is erased. */
final class ErasureBenchmark {

    private static final int PASSAGES = 100_000;
    private static final int SEARCHED = 5_000;
    private static final int WARM_UP_PASSES = 10;

    private ErasureBenchmark() {}

    static void run(BenchOptions setting) {
        List<String> queries = setting.data().claims();
        Recombiner fresh = new Recombiner(setting.data().abstracts());
        try (BenchStack stack = new BenchStack(BenchStack.NO_CACHES)) {
            LastroCollection quiet = stack.collection("mock");
            quiet.add(fresh.next(SEARCHED));
            try (Flood large = new Flood(stack, quiet)) {
                large.backfillByHttp(fresh.next(PASSAGES));
                Waiting.until("the large tenant", Duration.ofMinutes(30), () -> large.indexed() == PASSAGES);
            }
            quiet.awaitIndex();
            stack.store().settle();
            Report.heading("Searches of %,d passages, while a tenant of %,d is erased", SEARCHED, PASSAGES);
            IntStream.range(0, WARM_UP_PASSES).forEach(pass -> search(quiet, queries, new Sample()));
            Sample before = new Sample();
            IntStream.range(0, setting.runs()).forEach(pass -> search(quiet, queries, before));
            Sample during = new Sample();
            double seconds = Sample.secondsOf(() -> {
                stack.api().client().admin().eraseTenant(Flood.TENANT);
                while (stack.store().count("erased_tenants where tenant is not null") > 0) {
                    search(quiet, queries, during);
                }
            });
            Report.figure("The erasure", seconds, "s");
            Report.figure("Before, p95", before.quantile(0.95), "ms");
            Report.figure("Meanwhile, p95", during.quantile(0.95), "ms");
            Report.figure("Meanwhile over before, p50", during.median() / before.median(), Goal.atMost(3));
            Report.figure("Meanwhile over before, p95", during.quantile(0.95) / before.quantile(0.95), Goal.atMost(3));
        }
    }

    private static void search(LastroCollection collection, List<String> queries, Sample millis) {
        queries.forEach(query -> millis.add(Sample.millisOf(() -> collection.hits(query, SearchMode.HYBRID))));
    }
}
