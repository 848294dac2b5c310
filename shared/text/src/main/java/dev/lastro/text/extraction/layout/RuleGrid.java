package dev.lastro.text.extraction.layout;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Lines that touch each other, and the rows and columns that they make. */
@SuppressWarnings("ArrayRecordComponent")
record RuleGrid(List<Box> across, List<Box> down, double[] xs, double[] ys) {

    /** Lines this close are one, or meet. */
    private static final double NEAR = 2.5;

    /** A table with open sides has lines across that reach at least this far past the last one down. */
    private static final double OPEN_SIDE = 8;

    /** A page with more is a drawing. */
    private static final int MAX_RULES = 1_500;

    static List<RuleGrid> in(List<Box> rules) {
        List<Box> across = joinedAcross(
                rules.stream().filter(rule -> rule.width() > rule.height()).toList());
        List<Box> down =
                joinedAcross(rules.stream()
                                .filter(rule -> rule.height() > rule.width())
                                .map(RuleGrid::transposed)
                                .toList())
                        .stream()
                        .map(RuleGrid::transposed)
                        .toList();
        if (across.size() + down.size() > MAX_RULES) {
            return List.of();
        }
        Deque<Box> loose = new ArrayDeque<>(across);
        loose.addAll(down);
        List<RuleGrid> grids = new ArrayList<>();
        while (!loose.isEmpty()) {
            List<Box> touching = new ArrayList<>(List.of(loose.pop()));
            for (int next = 0; next < touching.size(); next++) {
                Box rule = touching.get(next);
                loose.removeIf(other ->
                        rule.overlapAcross(other) > -NEAR && rule.overlapDown(other) > -NEAR && touching.add(other));
            }
            RuleGrid grid = of(touching);
            if (grid.columns() > 1 && grid.rows() > 0) {
                grids.add(grid);
            }
        }
        return grids;
    }

    /** Lines across, with those that continue each other as one. */
    static List<Box> joinedAcross(List<Box> rules) {
        List<Box> joined = new ArrayList<>();
        for (List<Box> level : Runs.ofNear(rules, Box::centreY, rule -> NEAR)) {
            double y = level.getFirst().centreY();
            int first = joined.size();
            for (Box rule :
                    level.stream().sorted(Comparator.comparingDouble(Box::left)).toList()) {
                Box line = new Box(rule.left(), y, rule.right(), y);
                joined.add(
                        joined.size() > first && rule.left() - joined.getLast().right() < NEAR
                                ? joined.removeLast().union(line)
                                : line);
            }
        }
        return joined.stream().filter(rule -> rule.width() > 2 * NEAR).toList();
    }

    static List<Box> edgesOf(Box shade) {
        return List.of(
                new Box(shade.left(), shade.top(), shade.right(), shade.top()),
                new Box(shade.left(), shade.bottom(), shade.right(), shade.bottom()),
                new Box(shade.left(), shade.top(), shade.left(), shade.bottom()),
                new Box(shade.right(), shade.top(), shade.right(), shade.bottom()));
    }

    int rows() {
        return ys.length - 1;
    }

    int columns() {
        return xs.length - 1;
    }

    Box box() {
        return new Box(xs[0], ys[0], xs[columns()], ys[rows()]);
    }

    int rowOf(Box box) {
        return slot(ys, box.centreY());
    }

    int columnAt(double x) {
        return slot(xs, x);
    }

    boolean hasRuleLeftOf(int row, int column) {
        double y = (ys[row] + ys[row + 1]) / 2;
        return down.stream()
                .anyMatch(rule ->
                        Math.abs(rule.left() - xs[column]) <= 2 * NEAR && rule.top() <= y && y <= rule.bottom());
    }

    boolean hasRuleAbove(int row, int column) {
        double x = (xs[column] + xs[column + 1]) / 2;
        return across.stream()
                .anyMatch(rule -> Math.abs(rule.top() - ys[row]) <= 2 * NEAR && rule.left() <= x && x <= rule.right());
    }

    private static RuleGrid of(List<Box> rules) {
        Box extent = rules.stream().reduce(Box::union).orElseThrow();
        List<Box> across = rules.stream().filter(rule -> rule.width() > 0).toList();
        List<Box> down = rules.stream().filter(rule -> rule.height() > 0).toList();
        return new RuleGrid(
                across,
                down,
                lines(down, Box::left, extent.left(), extent.right()),
                lines(across, Box::top, extent.top(), extent.bottom()));
    }

    private static double[] lines(List<Box> rules, ToDoubleFunction<Box> position, double start, double end) {
        List<Double> lines = Runs.ofNear(rules, position, rule -> 2 * NEAR).stream()
                .map(run -> position.applyAsDouble(run.getFirst()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (lines.isEmpty() || lines.getFirst() - start > OPEN_SIDE) {
            lines.addFirst(start);
        }
        if (end - lines.getLast() > OPEN_SIDE) {
            lines.add(end);
        }
        return lines.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private static int slot(double[] lines, double position) {
        int found = Arrays.binarySearch(lines, position);
        return Math.clamp(found < 0 ? -found - 2 : found, 0, lines.length - 2);
    }

    private static Box transposed(Box box) {
        return new Box(box.top(), box.left(), box.bottom(), box.right());
    }
}
