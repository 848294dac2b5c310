package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import java.util.List;
import java.util.Map;

/** Real edits of indexed documents. The peers have to delete each document and add it again. */
final class EditsBenchmark {

    private EditsBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> before = setting.data().edited("before");
        List<Text> after = setting.data().edited("after");
        try (BenchStack stack = new BenchStack(Map.of());
                MiniLm model = new MiniLm()) {
            Report.heading("%d edits, with minilm", after.size());
            Comparison comparison = Comparison.withMiniLm(stack, model);
            comparison.warmUp(before);
            Comparison.Result result = comparison.run(setting.runs(), after.size(), contender -> {
                // A peer's work is the same whichever version it holds. Lastro would find nothing left to do.
                if (contender instanceof LastroCollection) {
                    contender.replace(before);
                }
                stack.store().settle();
                return Sample.secondsOf(() -> contender.replace(after));
            });
            Report.figure(
                    "Passages that Lastro embedded",
                    (double) comparison.lastro().embedded(),
                    "");
            Report.figure("Lastro over the faster peer", result.lastro() / result.fasterPeer(), Goal.atLeast(5));
        }
    }
}
