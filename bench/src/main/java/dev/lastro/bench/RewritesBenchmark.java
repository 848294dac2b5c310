package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The database's size while every passage is replaced again and again, with nobody tending it. */
final class RewritesBenchmark {

    private static final int DOCUMENTS = 2_000;
    private static final int REWRITES = 60;
    private static final int REPORTED_EVERY = 10;
    private static final int GOAL_REWRITES = 20;
    private static final String SIZE = "pg_database_size(current_database())";

    private RewritesBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> corpus = setting.data().abstracts().subList(0, DOCUMENTS);
        Report.heading("%,d documents, rewritten without a pause", DOCUMENTS);
        List<double[]> runs =
                Stream.generate(() -> sizesOf(corpus)).limit(setting.runs()).toList();
        Report.row("A fresh load", Sample.of(runs, sizes -> sizes[0]), "MiB");
        for (int rewrites = REPORTED_EVERY; rewrites <= REWRITES; rewrites += REPORTED_EVERY) {
            Report.row("After " + rewrites + " rewrites, over that", growth(runs, rewrites), "times");
        }
        for (int rewrites : List.of(GOAL_REWRITES, REWRITES)) {
            Report.figure("The median after " + rewrites, growth(runs, rewrites).median(), Goal.atMost(2.5));
        }
    }

    /** In MiB, less an empty database: after a fresh load, and then after each rewrite. */
    private static double[] sizesOf(List<Text> corpus) {
        try (BenchStack stack = new BenchStack(Map.of())) {
            LastroCollection lastro = stack.collection("mock");
            double empty = stack.store().mebibytes(SIZE);
            double[] sizes = new double[REWRITES + 1];
            lastro.add(revision(corpus, 0));
            lastro.awaitIndex();
            sizes[0] = stack.store().mebibytes(SIZE) - empty;
            for (int rewrite = 1; rewrite <= REWRITES; rewrite++) {
                lastro.add(revision(corpus, rewrite));
                stack.provider().forgetCalls();
                sizes[rewrite] = stack.store().mebibytes(SIZE) - empty;
            }
            return sizes;
        }
    }

    private static Sample growth(List<double[]> runs, int rewrites) {
        return Sample.of(runs, sizes -> sizes[rewrites] / sizes[0]);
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
