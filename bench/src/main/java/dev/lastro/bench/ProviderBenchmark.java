package dev.lastro.bench;

import dev.lastro.bench.contender.Contender;
import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** First indexing through a provider: one that answers at once, which leaves only the pipeline, and a slow one. */
final class ProviderBenchmark {

    private static final Duration LATENCY = Duration.ofMillis(200);
    private static final int CALLS_AT_ONCE = 16;
    /** Lastro's largest request by default, which the peers' stay near. */
    private static final int INPUTS_A_CALL = 64;

    private ProviderBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> corpus = setting.data().abstracts();
        try (BenchStack stack = new BenchStack(Map.of())) {
            Comparison comparison = Comparison.withProvider(stack);
            Sample searchable = new Sample();
            ToDoubleFunction<Contender> seconds = contender -> {
                stack.provider().forgetCalls();
                contender.reset();
                double toSearchable = Sample.secondsOf(() -> contender.add(corpus));
                if (contender instanceof LastroCollection) {
                    searchable.add(corpus.size() / toSearchable);
                }
                return toSearchable + Sample.secondsOf(contender::awaitIndex);
            };
            Report.heading("First indexing with a provider that answers at once: %,d documents", corpus.size());
            // The work is short, and the compiler takes longer than one pass over it.
            comparison.warmUp(corpus);
            comparison.warmUp(corpus);
            Comparison.Result instant = comparison.run(setting.runs(), corpus.size(), seconds);
            Report.figure("Lastro over the faster peer", instant.lastro() / instant.fasterPeer(), Goal.atLeast(1.5));
            Report.figure(
                    "The same, until searchable and before its HNSW index",
                    searchable.median() / instant.fasterPeer(),
                    "times");

            Report.heading(
                    "The same with a provider of %d ms that allows %d calls at once",
                    LATENCY.toMillis(), CALLS_AT_ONCE);
            stack.provider().delay(LATENCY);
            stack.provider().limitCallsAtOnce(CALLS_AT_ONCE);
            Comparison.Result slow = comparison.run(setting.runs(), corpus.size(), seconds);
            double passagesPerSecond = CALLS_AT_ONCE * INPUTS_A_CALL * 1000.0 / LATENCY.toMillis();
            double limit =
                    passagesPerSecond * corpus.size() / comparison.lastro().passages();
            Report.figure("The provider's limit, with " + INPUTS_A_CALL + " inputs a call", limit, "documents/s");
            Report.figure(
                    "Lastro over the lower of that and its rate above",
                    slow.lastro() / Math.min(limit, instant.lastro()),
                    Goal.atLeast(0.9));
        }
    }
}
