package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** More workers against a provider so slow that it, and not the machine that they share, sets their pace. */
final class WorkersBenchmark {

    private static final Duration LATENCY = Duration.ofSeconds(15);
    private static final int DOCUMENTS_A_WORKER = 1_152;
    private static final List<Integer> SIZES = List.of(1, 2, 4);

    private WorkersBenchmark() {}

    static void run(BenchOptions setting) {
        Recombiner fresh = new Recombiner(setting.data().abstracts());
        try (BenchStack stack = new BenchStack(Map.of())) {
            Report.heading(
                    "Workers against a provider of %d s, with %,d documents for each",
                    LATENCY.toSeconds(), DOCUMENTS_A_WORKER);
            LastroCollection lastro = stack.collection("mock");
            Map<Integer, Double> rates = new HashMap<>();
            for (int workers : SIZES) {
                stack.growTo(workers);
                stack.provider().heal();
                lastro.add(fresh.next(2 * workers * DOCUMENTS_A_WORKER));
                stack.provider().delay(LATENCY);
                Sample rate = new Sample();
                for (int run = 0; run < setting.runs(); run++) {
                    List<Text> texts = fresh.next(workers * DOCUMENTS_A_WORKER);
                    lastro.reset();
                    // Without the HNSW build, which one worker's load is too small to need.
                    rate.add(texts.size() / Sample.secondsOf(() -> lastro.add(texts)));
                }
                Report.row(workers == 1 ? "1 worker" : workers + " workers", rate, "documents/s");
                rates.put(workers, rate.median());
                if (workers > 1) {
                    Report.figure(
                            "Over linear",
                            rate.median() / (workers * requireNonNull(rates.get(1))),
                            Goal.atLeast(0.85));
                }
            }
        }
    }
}
