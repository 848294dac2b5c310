package dev.lastro.models;

import java.time.Duration;
import java.util.List;

/** Scores passages against a query. Safe for many threads. A call that fails throws {@link ModelException}. */
public interface Reranker extends AutoCloseable {
    /** The NAME in {@code lastro.models.NAME}. */
    String name();

    /** A finite score for each passage, in their order. Higher is better; the range is the model's own. */
    double[] scores(String query, List<String> passages, Duration timeout);

    @Override
    void close();
}
