package dev.lastro.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** Repeated measurements of one thing. */
public final class Sample {

    private final List<Double> values = new ArrayList<>();

    public static <T> Sample of(List<T> runs, ToDoubleFunction<T> figure) {
        Sample sample = new Sample();
        runs.forEach(run -> sample.add(figure.applyAsDouble(run)));
        return sample;
    }

    public static double secondsOf(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }

    public static double millisOf(Runnable work) {
        return 1000 * secondsOf(work);
    }

    public synchronized void add(double value) {
        values.add(value);
    }

    public synchronized int size() {
        return values.size();
    }

    public synchronized double last() {
        return values.getLast();
    }

    public double median() {
        return quantile(0.5);
    }

    public synchronized double mean() {
        return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    /** Interpolates between the two nearest values; 0 gives the least and 1 the greatest. */
    public synchronized double quantile(double share) {
        List<Double> sorted = values.stream().sorted().toList();
        double position = share * (sorted.size() - 1);
        double below = sorted.get((int) Math.floor(position));
        double above = sorted.get((int) Math.ceil(position));
        return below + (above - below) * (position - Math.floor(position));
    }

    /** The same measurements in another unit, such as seconds turned into a rate. */
    public synchronized Sample map(DoubleUnaryOperator conversion) {
        Sample converted = new Sample();
        values.forEach(value -> converted.add(conversion.applyAsDouble(value)));
        return converted;
    }
}
