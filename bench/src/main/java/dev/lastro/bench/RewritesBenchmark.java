package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.Store;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The database's size while every passage is replaced again and again, with nobody tending it. */
final class RewritesBenchmark {

    private static final int DOCUMENTS = 2_000;
    private static final int REWRITES = 60;
    private static final int REPORTED_EVERY = 10;
    private static final int GOAL_REWRITES = 20;

    /** At one a minute, these go well past the hour for which receipts are kept. */
    private static final int PACED_REWRITES = 110;

    private static final Duration PACE = Duration.ofMinutes(1);

    /** In MiB, less an empty database. */
    private record Size(double whole, double receipts) {

        static Size of(Store store) {
            return new Size(
                    store.mebibytes("pg_database_size(current_database())"),
                    store.mebibytes("pg_total_relation_size('receipts')"));
        }

        Size less(Size empty) {
            return new Size(whole - empty.whole, receipts - empty.receipts);
        }
    }

    private RewritesBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> corpus = setting.data().abstracts().subList(0, DOCUMENTS);
        Report.heading("%,d documents, rewritten without a pause", DOCUMENTS);
        List<List<Size>> runs = Stream.generate(() -> sizesOf(corpus, REWRITES, Duration.ZERO))
                .limit(setting.runs())
                .toList();
        report(runs);
        for (int rewrites : List.of(GOAL_REWRITES, REWRITES)) {
            Report.figure("The median after " + rewrites, growth(runs, rewrites).median(), Goal.atMost(2.5));
        }
    }

    /** Nothing is timed, so the runs go side by side. */
    static void runPaced(BenchOptions setting) {
        List<Text> corpus = setting.data().abstracts().subList(0, DOCUMENTS);
        Report.heading("%,d documents, rewritten once a minute", DOCUMENTS);
        List<List<Size>> runs = new CopyOnWriteArrayList<>();
        Parallel.each(
                setting.runs(),
                Collections.nCopies(setting.runs(), corpus),
                texts -> runs.add(sizesOf(texts, PACED_REWRITES, PACE)));
        report(runs);
        Report.figure(
                "The median after " + PACED_REWRITES,
                growth(runs, PACED_REWRITES).median(),
                Goal.atMost(2.5));
    }

    /** After a fresh load, and then after each rewrite. */
    private static List<Size> sizesOf(List<Text> corpus, int rewrites, Duration pace) {
        try (BenchStack stack = new BenchStack(Map.of())) {
            LastroCollection lastro = stack.collection("mock");
            Size empty = Size.of(stack.store());
            List<Size> sizes = new ArrayList<>();
            lastro.add(revision(corpus, 0));
            lastro.awaitIndex();
            sizes.add(Size.of(stack.store()).less(empty));
            for (int rewrite = 1; rewrite <= rewrites; rewrite++) {
                long began = System.nanoTime();
                lastro.add(revision(corpus, rewrite));
                stack.provider().forgetCalls();
                sizes.add(Size.of(stack.store()).less(empty));
                Waiting.pause(pace.minusNanos(System.nanoTime() - began));
            }
            return sizes;
        }
    }

    private static void report(List<List<Size>> runs) {
        Report.row("A fresh load", Sample.of(runs, sizes -> sizes.getFirst().whole()), "MiB");
        for (int count = REPORTED_EVERY; count < runs.getFirst().size(); count += REPORTED_EVERY) {
            int rewrites = count;
            Report.row("After " + rewrites + " rewrites, over that", growth(runs, rewrites), "times");
            Report.row(
                    "  Receipts", Sample.of(runs, sizes -> sizes.get(rewrites).receipts()), "MiB");
        }
    }

    private static Sample growth(List<List<Size>> runs, int rewrites) {
        return Sample.of(
                runs, sizes -> sizes.get(rewrites).whole() / sizes.getFirst().whole());
    }

    /** The title is embedded with each passage, so none is kept. */
    private static List<Text> revision(List<Text> corpus, int number) {
        return corpus.stream()
                .map(text -> new Text(
                        text.id(),
                        "Revision " + number + ": " + text.title(),
                        text.body() + " Revision " + number + "."))
                .toList();
    }
}
