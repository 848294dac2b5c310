package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;

/** Cuts lists into runs. */
final class Runs {

    private Runs() {}

    static <T> List<List<T>> split(List<T> items, BiPredicate<T, T> cutsBetween) {
        List<List<T>> runs = new ArrayList<>();
        for (T item : items) {
            if (runs.isEmpty() || cutsBetween.test(runs.getLast().getLast(), item)) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(item);
        }
        return runs;
    }

    /** Sorts by position, and starts a run at each item that is further than its tolerance from the start of the last. */
    static <T> List<List<T>> ofNear(List<T> items, ToDoubleFunction<T> position, ToDoubleFunction<T> tolerance) {
        List<List<T>> runs = new ArrayList<>();
        for (T item :
                items.stream().sorted(Comparator.comparingDouble(position)).toList()) {
            T first = runs.isEmpty() ? null : runs.getLast().getFirst();
            if (first == null
                    || position.applyAsDouble(item) - position.applyAsDouble(first)
                            > Math.min(tolerance.applyAsDouble(item), tolerance.applyAsDouble(first))) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(item);
        }
        return runs;
    }
}
