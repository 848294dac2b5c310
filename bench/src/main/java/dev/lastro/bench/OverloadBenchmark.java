package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.measure.Arrivals;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.client.LastroException;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.SearchMode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Twice as many searches as the API can serve, arriving whether or not it keeps up. */
final class OverloadBenchmark {

    private static final Duration LENGTH = Duration.ofSeconds(10);
    private static final List<Integer> CLIENTS = List.of(4, 8, 16);
    private static final int WARM_UP_ROUNDS = 6;

    private final LastroCollection lastro;
    private final List<String> queries;
    private final Sample served = new Sample();
    private final Sample refused = new Sample();
    private final AtomicInteger otherwise = new AtomicInteger();

    private OverloadBenchmark(LastroCollection lastro, List<String> queries) {
        this.lastro = lastro;
        this.queries = queries;
    }

    static void run(BenchOptions setting) {
        List<String> queries = setting.data().claims();
        try (KeptCorpus corpus = new KeptCorpus(setting.data(), SearchBenchmark.PASSAGES)) {
            LastroCollection lastro = corpus.large();
            Report.heading("Twice the search load that the API can serve, over %,d passages", lastro.passages());
            measure(lastro, queries, setting.runs());
        }
    }

    private static void measure(LastroCollection lastro, List<String> queries, int runs) {
        OverloadBenchmark preparation = new OverloadBenchmark(lastro, queries);
        // The first refusals and the first contention make the JVM compile much of the request's path again.
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            preparation.open(2 * preparation.closed(CLIENTS.getLast()));
        }
        OverloadBenchmark overload = new OverloadBenchmark(lastro, queries);
        Sample peak = new Sample();
        Sample successes = new Sample();
        for (int run = 0; run < runs; run++) {
            peak.add(CLIENTS.stream().mapToDouble(preparation::closed).max().orElseThrow());
            successes.add(overload.open(2 * peak.last()));
        }
        Report.row("The peak, with clients that wait for their replies", peak, "searches/s");
        Report.row("Served at twice the peak", successes, "searches/s");
        Report.figure("Over the peak", successes.median() / peak.median(), Goal.atLeast(0.92));
        printLatency("A served search", overload.served);
        printLatency("A 503", overload.refused);
        Report.figure("Replies other than a whole 200 or 503 overloaded", overload.otherwise.get(), Goal.atMost(0));
        Report.figure("The same, while warming up and at the peak", preparation.otherwise.get(), "");
    }

    private static void printLatency(String label, Sample millis) {
        if (millis.size() > 0) {
            Report.figure(label + ", p50", millis.median(), "ms");
            Report.figure(label + ", p95", millis.quantile(0.95), "ms");
        }
    }

    private double closed(int clients) {
        long end = System.nanoTime() + LENGTH.toNanos() / 2;
        AtomicInteger next = new AtomicInteger();
        return servedPerSecond(() -> Parallel.each(clients, Collections.nCopies(clients, next), numbers -> {
            while (System.nanoTime() - end < 0) {
                search(numbers.getAndIncrement());
            }
        }));
    }

    private double open(double perSecond) {
        return servedPerSecond(() -> Arrivals.at(Arrivals.even(perSecond, LENGTH), this::search));
    }

    private double servedPerSecond(Runnable load) {
        int before = served.size();
        double seconds = Sample.secondsOf(load);
        return (served.size() - before) / seconds;
    }

    private void search(int number) {
        long began = System.nanoTime();
        Sample times;
        try {
            times = lastro.search(queries.get(number % queries.size()), SearchMode.HYBRID)
                            .degraded()
                            .isEmpty()
                    ? served
                    : null;
        } catch (LastroException e) {
            times = e instanceof RequestRefusedException refusal && refusal.code() == ErrorCode.OVERLOADED
                    ? refused
                    : null;
        }
        if (times == null) {
            otherwise.incrementAndGet();
        } else {
            times.add((System.nanoTime() - began) / 1e6);
        }
    }
}
