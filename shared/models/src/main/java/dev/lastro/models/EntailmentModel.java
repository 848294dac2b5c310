package dev.lastro.models;

import java.time.Duration;
import java.util.List;

/** Judges whether one text follows from another. Safe for many threads. A call that fails throws {@link ModelException}. */
public interface EntailmentModel extends AutoCloseable {

    /** One for each pair, in their order. */
    List<Probabilities> judge(List<Pair> pairs, Duration timeout);

    @Override
    void close();

    /** The hypothesis is what is claimed, and the premise what it should follow from. */
    record Pair(String premise, String hypothesis) {}

    /** What is left of 1 is the probability that the premise does not decide. */
    record Probabilities(double entailment, double contradiction) {}
}
