package dev.lastro.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Draws waits against utilisation as SVG. */
final class KneePlot {

    /** One run. */
    record Point(double utilisation, double predictedMillis, double measuredMillis) {}

    private static final int LEFT = 60;
    private static final int RIGHT = 620;
    private static final int TOP = 20;
    private static final int BOTTOM = 300;
    private static final int ROUND_MILLIS = 25;
    private static final int MAX_LINES = 10;
    private static final String PREDICTED = "#2563eb";
    private static final String MEASURED = "#d9480f";

    private final StringBuilder svg = new StringBuilder();
    private final int millisALine;
    private final double ceiling;

    private KneePlot(double highestMillis) {
        millisALine = ROUND_MILLIS * (int) Math.ceil(highestMillis / MAX_LINES / ROUND_MILLIS);
        ceiling = millisALine * Math.ceil(highestMillis / millisALine + 1);
    }

    static Path write(List<Point> points) {
        KneePlot plot = new KneePlot(points.stream()
                .mapToDouble(point -> Math.max(point.predictedMillis(), point.measuredMillis()))
                .max()
                .orElseThrow());
        plot.axes();
        plot.curve(points);
        for (Point point : points) {
            plot.dot(point.utilisation(), point.predictedMillis(), PREDICTED);
            plot.dot(point.utilisation(), point.measuredMillis(), MEASURED);
        }
        try {
            return Files.writeString(
                    Path.of(System.getProperty("lastro.root"), "bench", "target", "knee.svg"), """
                    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 345" font-family="sans-serif" font-size="12">
                    <rect width="640" height="345" fill="white"/>
                    %s</svg>
                    """.formatted(plot.svg));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void axes() {
        for (int millis = 0; millis <= ceiling; millis += millisALine) {
            add("<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y(millis), RIGHT);
            add("<text x='%d' y='%.1f' text-anchor='end'>%d ms</text>", LEFT - 6, y(millis) + 4, millis);
        }
        for (int percent = 0; percent <= 100; percent += 10) {
            add("<text x='%.1f' y='%d' text-anchor='middle'>%d%%</text>", x(percent / 100.0), BOTTOM + 18, percent);
        }
        add("<text x='%.1f' y='%d' text-anchor='middle'>Utilisation</text>", x(0.5), BOTTOM + 38);
        add("<text x='%d' y='%d' fill='%s'>Predicted mean wait</text>", LEFT + 12, TOP + 18, PREDICTED);
        add("<text x='%d' y='%d' fill='%s'>Measured, one dot a run</text>", LEFT + 12, TOP + 34, MEASURED);
    }

    /** The formula's shape, u / (1 - u), scaled to the predictions. */
    private void curve(List<Point> points) {
        double scale = points.stream()
                .mapToDouble(point -> point.predictedMillis() * (1 - point.utilisation()) / point.utilisation())
                .average()
                .orElseThrow();
        String line = DoubleStream.iterate(0, u -> u < 1 && scale * u / (1 - u) <= ceiling, u -> u + 0.005)
                .mapToObj(u -> String.format(Locale.ROOT, "%.1f,%.1f", x(u), y(scale * u / (1 - u))))
                .collect(Collectors.joining(" "));
        add("<polyline points='%s' fill='none' stroke='%s'/>", line, PREDICTED);
    }

    private void dot(double utilisation, double millis, String colour) {
        add("<circle cx='%.1f' cy='%.1f' r='3.5' fill='%s'/>", x(utilisation), y(millis), colour);
    }

    @FormatMethod
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static double x(double utilisation) {
        return LEFT + (RIGHT - LEFT) * utilisation;
    }

    private double y(double millis) {
        return BOTTOM - (BOTTOM - TOP) * millis / ceiling;
    }
}
