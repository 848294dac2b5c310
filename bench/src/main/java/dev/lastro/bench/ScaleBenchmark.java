package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.ServerProcess;
import dev.lastro.client.model.SearchMode;
import java.util.List;

/** What ten times the corpus does to the time for a passage, and to memory. The provider answers at once. */
final class ScaleBenchmark {

    private static final int STEP = 10_000;
    private static final int STEPS = 10;
    private static final int MEBIBYTE = 1 << 20;
    private static final int GIBIBYTE_IN_MEBIBYTES = 1024;

    private record Stage(Sample millis, Sample api, Sample worker) {
        Stage() {
            this(new Sample(), new Sample(), new Sample());
        }

        void measure(BenchStack stack, LastroCollection lastro, List<Text> step, List<String> queries) {
            millis.add(Sample.millisOf(() -> lastro.add(step)) / lastro.embedded());
            queries.stream().distinct().forEach(query -> lastro.hits(query, SearchMode.HYBRID));
            api.add(mebibytes(stack.api()));
            worker.add(mebibytes(stack.worker()));
        }

        void print(String size) {
            Report.row("Time a passage, " + size, millis, "ms");
            Report.row("api, resident after searches", api, "MiB");
            Report.row("worker, resident", worker, "MiB");
        }
    }

    private ScaleBenchmark() {}

    static void run(BenchOptions setting) {
        List<String> queries = setting.data().claims();
        List<List<Text>> steps = Parallel.batches(new Recombiner(setting.data().abstracts()).next(STEP * STEPS), STEP);
        Report.heading("From %,d to %,d passages, with a provider that answers at once", STEP, STEP * STEPS);
        Stage first = new Stage();
        Stage last = new Stage();
        for (int run = 0; run < setting.runs(); run++) {
            // New processes each time, or the memory of the small index would be that of the large one before it.
            try (BenchStack stack = new BenchStack(BenchStack.NO_CACHES)) {
                LastroCollection lastro = stack.collection("mock");
                lastro.add(steps.getFirst());
                lastro.awaitIndex();
                lastro.reset();
                first.measure(stack, lastro, steps.getFirst(), queries);
                lastro.add(steps.subList(1, STEPS - 1).stream()
                        .flatMap(List::stream)
                        .toList());
                lastro.awaitIndex();
                last.measure(stack, lastro, steps.getLast(), queries);
            }
        }
        first.print("the first tenth");
        last.print("the last tenth");
        Report.figure(
                "Time a passage, last over first",
                last.millis().median() / first.millis().median(),
                Goal.atMost(2));
        Report.figure(
                "api's memory, last over first",
                last.api().median() / first.api().median(),
                "");
        Report.figure(
                "worker's memory, last over first",
                last.worker().median() / first.worker().median(),
                "");
        Report.figure(
                "The most resident, MiB",
                Math.max(last.api().quantile(1), last.worker().quantile(1)),
                Goal.atMost(GIBIBYTE_IN_MEBIBYTES));
    }

    static double mebibytes(ServerProcess process) {
        return (double) process.residentBytes() / MEBIBYTE;
    }
}
