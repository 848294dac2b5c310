package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import java.util.List;
import java.util.Map;

/** The database's size while every passage is replaced again and again, with nobody tending it. */
final class RewritesBenchmark {

    private static final int DOCUMENTS = 2_000;
    private static final int REWRITES = 20;
    private static final int REPORTED_EVERY = 5;
    private static final String SIZE = "pg_database_size(current_database())";

    private RewritesBenchmark() {}

    static void run(BenchOptions setting) {
        List<Text> corpus = setting.data().abstracts().subList(0, DOCUMENTS);
        try (BenchStack stack = new BenchStack(Map.of())) {
            LastroCollection lastro = stack.collection("mock");
            double empty = stack.store().mebibytes(SIZE);
            lastro.add(revision(corpus, 0));
            lastro.awaitIndex();
            double fresh = stack.store().mebibytes(SIZE) - empty;
            Report.heading("%,d documents of %,d passages, rewritten without a pause", DOCUMENTS, lastro.passages());
            Report.figure("A fresh load", fresh, "MiB");
            for (int rewrite = 1; rewrite <= REWRITES; rewrite++) {
                lastro.add(revision(corpus, rewrite));
                stack.provider().forgetCalls();
                if (rewrite % REPORTED_EVERY == 0) {
                    Report.figure(
                            "After " + rewrite + " rewrites, over that",
                            (stack.store().mebibytes(SIZE) - empty) / fresh,
                            Goal.atMost(2.5));
                }
            }
        }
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
