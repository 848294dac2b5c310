package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Arrivals;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.client.model.Forecast;
import dev.lastro.testing.provider.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The wait that {@code /v1/capacity} predicts, beside the wait that documents arriving by chance really have. */
final class KneeBenchmark {

    /** One thread, with the next message at hand when it is done, but seldom two to share a batch: a plain queue. */
    private static final Map<String, String> ONE_SERVER =
            Map.of("lastro.worker.live.concurrency", "1", "lastro.worker.live.prefetch", "2");

    private static final Duration LATENCY = Duration.ofMillis(30);
    /** Not measured: it fills the queue, and keeps the pause between two runs out of the prediction. */
    private static final Duration LEAD_IN = Duration.ofSeconds(10);
    /** A prediction is made from the last minute. */
    private static final Duration LENGTH = LEAD_IN.plusMinutes(1);

    private static final List<Double> UTILISATIONS = List.of(0.5, 0.8, 0.9);
    private static final double LIGHT_LOAD_PER_SECOND = 10;
    private static final int WARM_UP = 2_500;

    private record Run(Forecast forecast, double millisToProvider) {}

    private final BenchStack stack;
    private final LastroCollection lastro;
    private final Recombiner fresh;
    private final RandomGenerator random = new SplittableRandom(1);

    private KneeBenchmark(BenchStack stack, Recombiner fresh) {
        this.stack = stack;
        this.lastro = stack.collection("mock");
        this.fresh = fresh;
    }

    static void run(BenchOptions setting) {
        Recombiner fresh = new Recombiner(setting.data().abstracts());
        try (BenchStack stack = new BenchStack(ONE_SERVER)) {
            Report.heading("Predicted and measured wait, with one thread and a provider of %d ms", LATENCY.toMillis());
            new KneeBenchmark(stack, fresh).measure(setting.runs());
        }
    }

    private void measure(int runs) {
        fresh.next(WARM_UP).forEach(text -> lastro.put(text, LastroCollection.LONGEST_WAIT));
        stack.provider().delay(LATENCY);
        double transit = send(Arrivals.even(LIGHT_LOAD_PER_SECOND, LENGTH)).millisToProvider();
        Report.figure("From the send to the provider, with no queue", transit, "ms");
        List<KneePlot.Point> points = new ArrayList<>();
        for (double aim : UTILISATIONS) {
            List<KneePlot.Point> held = hold(aim, runs, transit);
            print(held);
            points.addAll(held);
        }
        System.out.println("  The plot is in " + KneePlot.write(points));
    }

    private List<KneePlot.Point> hold(double utilisation, int runs, double transit) {
        List<KneePlot.Point> points = new ArrayList<>();
        for (int tries = 1; points.size() < runs; tries++) {
            double perSecond = utilisation * forecast().capacity();
            Run run = send(Arrivals.byChance(perSecond, LENGTH, random));
            double waited = run.millisToProvider() - transit;
            if (run.forecast().waitSeconds() != null) {
                points.add(new KneePlot.Point(
                        run.forecast().utilisation(), 1000 * run.forecast().waitSeconds(), waited));
            } else if (tries > 2 * runs) {
                throw new IllegalStateException("The worker's speed varies too much to hold a utilisation");
            } else {
                Report.figure("A run that reached 100% is done again; its wait was", waited, "ms");
            }
        }
        return points;
    }

    private static void print(List<KneePlot.Point> points) {
        Report.row("Utilisation", Sample.of(points, point -> 100 * point.utilisation()), "%");
        Report.row("  predicted wait", Sample.of(points, KneePlot.Point::predictedMillis), "ms");
        Report.row("  measured wait", Sample.of(points, KneePlot.Point::measuredMillis), "ms");
        Sample ratios = Sample.of(points, point -> point.predictedMillis() / point.measuredMillis());
        Report.row("  predicted over measured, run by run", ratios, "");
        Report.figure("  their median", ratios.median(), new Goal(0.7, 1.3));
    }

    private Forecast forecast() {
        return requireNonNull(
                requireNonNull(stack.api().client().admin().capacity().lanes().get("live"))
                        .forecast());
    }

    private Run send(double[] times) {
        List<Text> texts = fresh.next(times.length);
        Map<String, Instant> sent = new ConcurrentHashMap<>();
        stack.provider().forgetCalls();
        Arrivals.at(times, number -> {
            if (times[number] >= LEAD_IN.toSeconds()) {
                sent.put(texts.get(number).body(), Instant.now());
            }
            lastro.put(texts.get(number), Duration.ZERO);
        });
        // Read before the queue drains, or it would describe another minute than the one that is measured.
        Forecast forecast = forecast();
        lastro.put(fresh.next(1).getFirst(), LastroCollection.LONGEST_WAIT);
        return new Run(forecast, meanMillisToProvider(sent));
    }

    /** A document's wait ends, but for a constant, when its text reaches the provider. */
    private double meanMillisToProvider(Map<String, Instant> sent) {
        Sample millis = new Sample();
        for (Call call : stack.provider().calls()) {
            // A text that redaction has changed is not found, and the rest are enough.
            call.inputs().stream()
                    .flatMap(input -> Stream.ofNullable(sent.get(input)))
                    .forEach(at ->
                            millis.add(Duration.between(at, call.started()).toNanos() / 1e6));
        }
        return millis.mean();
    }
}
