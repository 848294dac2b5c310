package dev.lastro.text.extraction.layout;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Divides a page at the gutters between its columns of text. The gaps of a table are no gutters. */
final class ReadingOrder {

    private static final int FEWEST_FULL_LINES = 3;
    private static final int FEWEST_LINES_BESIDE_A_MARGIN = 5;
    private static final int MAX_GUTTERS_TRIED = 24;

    /** In points: a quotation mark may hang into the gutter. */
    private static final double PROTRUSION = 4;

    /** A gutter at {@code x}, from one thing that crosses it to the next. */
    private record Gutter(double x, double top, double bottom, long linesBeside) {

        /** Above, left, right or below. */
        int partOf(Placed item) {
            double y = item.box().centreY();
            return y <= top ? 0 : y >= bottom ? 3 : item.box().centreX() < x ? 1 : 2;
        }
    }

    private ReadingOrder() {}

    /** The parts in the order in which they are read. Each is read from top to bottom. */
    static List<List<Placed>> of(List<Placed> items) {
        Gutter gutter = leftEdges(items)
                .flatMap(x -> guttersAt(x, items))
                .max(Comparator.comparingLong(Gutter::linesBeside))
                .orElse(null);
        if (gutter == null) {
            return List.of(items);
        }
        boolean fromTheRight =
                RightToLeft.governs(segments(items).map(TextSegment::text).collect(Collectors.joining()));
        Map<Integer, List<Placed>> parts = items.stream().collect(Collectors.groupingBy(gutter::partOf));
        return (fromTheRight ? Stream.of(0, 2, 1, 3) : Stream.of(0, 1, 2, 3))
                .flatMap(part -> Stream.ofNullable(parts.get(part)))
                .flatMap(part -> of(part).stream())
                .toList();
    }

    private static Stream<Double> leftEdges(List<Placed> items) {
        if (segments(items)
                        .filter(TextSegment::isProse)
                        .limit(FEWEST_FULL_LINES)
                        .count()
                < FEWEST_FULL_LINES) {
            return Stream.empty();
        }
        return Runs.ofNear(items, item -> item.box().left(), item -> 3).stream()
                .skip(1)
                .filter(edge -> edge.size() > 1 || edge.getFirst() instanceof Placed.Table)
                .sorted(Comparator.comparingInt(edge -> -edge.size()))
                .limit(MAX_GUTTERS_TRIED)
                .map(edge -> edge.getFirst().box().left() - 1);
    }

    private static Stream<Gutter> guttersAt(double x, List<Placed> items) {
        Predicate<Placed> crosses =
                item -> item.box().left() < x - PROTRUSION && item.box().right() > x;
        List<Placed> sorted = items.stream()
                .sorted(Comparator.comparingDouble(item -> item.box().centreY()))
                .toList();
        return Runs.split(sorted, (above, below) -> crosses.test(above) || crosses.test(below)).stream()
                .filter(run -> run.size() > FEWEST_FULL_LINES)
                .map(run -> new Gutter(
                        x,
                        Math.nextDown(run.getFirst().box().centreY()),
                        Math.nextUp(run.getLast().box().centreY()),
                        linesBeside(x, run)))
                .filter(gutter -> gutter.linesBeside() > 0);
    }

    /** 0 unless there is running text on both sides, or on one side beside something that has no rows in common with it. */
    private static long linesBeside(double x, List<Placed> run) {
        List<Placed> left =
                run.stream().filter(item -> item.box().centreX() < x).toList();
        List<Placed> right =
                run.stream().filter(item -> item.box().centreX() >= x).toList();
        long leftLines =
                runningLines(left, line -> x - line.box().right() < line.box().width() / 2);
        long rightLines =
                runningLines(right, line -> line.box().left() - x < line.box().width() / 3);
        if (leftLines > 0 && rightLines > 0) {
            return leftLines + rightLines;
        }
        long lines = Math.max(leftLines, rightLines);
        return lines >= FEWEST_LINES_BESIDE_A_MARGIN
                        && (leftLines > 0 ? standsApart(right, left) : standsApart(left, right))
                ? lines / 2
                : 0;
    }

    private static long runningLines(List<Placed> side, Predicate<TextSegment> isAtTheGutter) {
        List<TextSegment> lines = segments(side)
                .filter(isAtTheGutter)
                .filter(TextSegment::isProse)
                .toList();
        long continued = lines.stream()
                .filter(line -> TextSegment.startsLow(line.text()))
                .count();
        return lines.size() >= FEWEST_FULL_LINES && continued >= Math.max(1, lines.size() / 8) ? lines.size() : 0;
    }

    private static boolean standsApart(List<Placed> side, List<Placed> text) {
        double[] baselines = segments(text).mapToDouble(TextSegment::baseline).toArray();
        long aligned = segments(side)
                .filter(line ->
                        DoubleStream.of(baselines).anyMatch(baseline -> Math.abs(baseline - line.baseline()) < 0.5))
                .count();
        long lines = segments(side).count();
        return side.stream().anyMatch(Placed.Table.class::isInstance)
                || (lines >= FEWEST_FULL_LINES && 5 * aligned < 2 * lines);
    }

    static Stream<TextSegment> segments(List<Placed> items) {
        return items.stream().filter(TextSegment.class::isInstance).map(TextSegment.class::cast);
    }
}
