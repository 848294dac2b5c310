package dev.lastro.index.search;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** Keeps the best of the matches that it is offered, each once. */
final class TopMatches {

    /** A match with its score. */
    record Scored(Match match, double score) {

        /** The id breaks a tie, so that the order is the same for every page. */
        static final Comparator<Scored> BEST_FIRST = Comparator.comparingDouble(Scored::score)
                .reversed()
                .thenComparingLong(scored -> scored.match().id());
    }

    private final ToDoubleFunction<Match> score;
    private final int capacity;
    private final NavigableSet<Scored> kept = new TreeSet<>(Scored.BEST_FIRST);

    TopMatches(ToDoubleFunction<Match> score, int capacity) {
        this.score = score;
        this.capacity = capacity;
    }

    /** One that scores nothing has a query's term only as another language stems it, and is no match. */
    void offer(Match match) {
        Scored scored = new Scored(match, score.applyAsDouble(match));
        if (scored.score() > 0 && kept.add(scored) && kept.size() > capacity) {
            kept.removeLast();
        }
    }

    /** The score at this rank, counted from 1; 0 while there are fewer. */
    double scoreAt(int rank) {
        return kept.stream().skip(rank - 1L).findFirst().map(Scored::score).orElse(0.0);
    }

    List<Match> best() {
        return kept.stream().map(Scored::match).toList();
    }
}
