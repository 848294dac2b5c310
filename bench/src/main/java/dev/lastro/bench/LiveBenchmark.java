package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.model.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How long one document takes to become searchable, on an idle worker and on one with a bulk backlog. */
final class LiveBenchmark {

    private static final int BACKLOG = 5_000;
    private static final int BATCH_LINES = 500;
    private static final int PROBES = 100;
    private static final Duration BETWEEN_PROBES = Duration.ofMillis(50);

    private LiveBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> abstracts = setting.data().abstracts();
        List<Text> backlog = abstracts.subList(0, Math.min(abstracts.size(), BACKLOG));
        Recombiner fresh = new Recombiner(abstracts);
        try (BenchStack stack = new BenchStack(Map.of())) {
            Report.heading("A live document beside a bulk backlog of %,d, with minilm", backlog.size());
            LastroCollection lastro = stack.collection("minilm");
            lastro.add(fresh.next(BACKLOG / 2));
            for (int round = 0; round < 3; round++) {
                p95(lastro, fresh);
            }
            Sample idle = new Sample();
            Sample busy = new Sample();
            for (int run = 0; run < setting.runs(); run++) {
                lastro.reset();
                idle.add(p95(lastro, fresh));
                List<List<Receipt>> sent = Parallel.batches(backlog, BATCH_LINES).stream()
                        .map(lastro::send)
                        .toList();
                busy.add(p95(lastro, fresh));
                if (requireNonNull(stack.api().client().admin().status().lanes().get("bulk"))
                                .backlog()
                        == 0) {
                    throw new IllegalStateException("The backlog was gone before the last live document was timed");
                }
                sent.forEach(lastro::await);
            }
            Report.row("Idle, p95", idle, "ms");
            Report.row("During the backlog, p95", busy, "ms");
            Report.figure("Backlog over idle", busy.median() / idle.median(), Goal.atMost(5));
        }
    }

    private static double p95(LastroCollection lastro, Recombiner fresh) {
        Sample millis = new Sample();
        for (Text text : fresh.next(PROBES)) {
            millis.add(Sample.millisOf(() -> {
                Receipt receipt = lastro.put(text, LastroCollection.LONGEST_WAIT);
                if (receipt.outcome() != Receipt.WriteStatus.INDEXED) {
                    throw new IllegalStateException("A live document was not indexed: " + receipt);
                }
            }));
            Waiting.pause(BETWEEN_PROBES);
        }
        return millis.quantile(0.95);
    }
}
