package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import java.util.List;
import java.util.Map;

/** A corpus indexed for the first time with the built-in model, and then sent again. */
final class IndexingBenchmark {

    private static final int WARM_UP = 1_000;

    private IndexingBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> corpus = setting.data().abstracts();
        List<Text> warmUp = corpus.subList(0, Math.min(corpus.size(), WARM_UP));
        try (BenchStack stack = new BenchStack(Map.of());
                MiniLm model = new MiniLm()) {
            long tokens = corpus.stream()
                    .mapToLong(text -> model.tokens(text.whole()))
                    .sum();
            Report.heading("First indexing with minilm: %,d documents of %,d tokens", corpus.size(), tokens);
            Comparison comparison = Comparison.withMiniLm(stack, model);
            comparison.warmUp(warmUp);
            model.embedAll(warmUp);

            Sample bare = new Sample();
            Comparison.Result first = comparison.run(setting.runs(), corpus.size(), contender -> {
                if (contender instanceof LastroCollection) {
                    bare.add(tokens / Sample.secondsOf(() -> model.embedAll(corpus)));
                }
                return Comparison.secondsToIndex(contender, corpus);
            });
            double tokensPerSecond = first.lastro() * tokens / corpus.size();
            Report.row("The model alone, on every core", bare, "tokens/s");
            Report.figure("Lastro", tokensPerSecond, "tokens/s");
            Report.figure("Lastro over the model alone", tokensPerSecond / bare.median(), Goal.atLeast(0.85));
            Report.figure("Lastro over the faster peer", first.lastro() / first.fasterPeer(), Goal.atLeast(1.6));
            resend(comparison.lastro(), corpus, setting.runs(), first.lastro());
        }
    }

    private static void resend(LastroCollection lastro, List<Text> corpus, int runs, double firstRate) {
        Report.heading("The same corpus, sent again");
        lastro.add(corpus);
        long embedded = lastro.embedded();
        Sample rate = new Sample();
        for (int run = 0; run < runs; run++) {
            rate.add(corpus.size() / Sample.secondsOf(() -> lastro.add(corpus)));
            embedded += lastro.embedded();
        }
        Report.row("Lastro", rate, "documents/s");
        Report.figure("Passages embedded", (double) embedded, Goal.atMost(0));
        Report.figure("Over the first rate", rate.median() / firstRate, Goal.atLeast(20));
    }
}
