package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a table from its lines: each cell is what they enclose. */
final class RuledTable {

    /** A grid with fewer of its cells filled is a chart. */
    private static final double LEAST_FILLED = 0.25;

    /** A cell with more is a column of the page, in a frame. */
    private static final int MAX_LINES_OF_PROSE = 24;

    private static final int FEWEST_EVEN_LINES = 3;

    /** A cell that is no rectangle, and has more, is the room between a page's frames and charts. */
    private static final int MAX_LINES_OF_A_BENT_CELL = 5;

    private static final int MAX_CELLS = 10_000;

    private final RuleGrid grid;
    private final Hyphenation hyphenation;
    private final List<List<TextSegment>> contents;

    /** For each place, one that lies in the same cell; following these ends at one for each cell. */
    private final int[] sameCell;

    private RuledTable(RuleGrid grid, List<TextSegment> segments, Hyphenation hyphenation) {
        this.grid = grid;
        this.hyphenation = hyphenation;
        this.sameCell = IntStream.range(0, grid.rows() * grid.columns()).toArray();
        this.contents = IntStream.of(sameCell)
                .<List<TextSegment>>mapToObj(place -> new ArrayList<>())
                .toList();
        segments.forEach(segment -> contents.get(place(
                        grid.rowOf(segment.box()), grid.columnAt(segment.box().centreX())))
                .add(segment));
    }

    /** Empty if the lines are no table's. Where they leave out rows or columns, the text's alignment decides. */
    static Optional<Placed.Table> read(RuleGrid grid, List<TextSegment> inside, Hyphenation hyphenation) {
        if (inside.size() < 4 || grid.rows() * grid.columns() > MAX_CELLS) {
            return Optional.empty();
        }
        RuledTable table = new RuledTable(grid, inside, hyphenation);
        if (table.contents.stream()
                .anyMatch(cell -> cell.stream().filter(TextSegment::isProse).count() > MAX_LINES_OF_PROSE)) {
            return Optional.empty();
        }
        Optional<Placed.Table> aligned = table.lacksLines()
                ? AlignedTable.read(TextRow.of(inside), grid.across(), hyphenation)
                : Optional.empty();
        return aligned.or(table::read);
    }

    private boolean lacksLines() {
        int lines = 0;
        int withCells = 0;
        int stacked = 0;
        for (List<TextSegment> cell : contents) {
            List<TextRow> rows = TextRow.of(cell);
            long figures = rows.stream()
                    .filter(row ->
                            TextSegment.isFigure(row.text()) && !row.text().startsWith("("))
                    .count();
            lines += rows.size();
            withCells += (int) rows.stream()
                    .filter(row -> row.hasCells()
                            && TextSegment.isFigure(row.segments().getLast().text()))
                    .count();
            stacked += figures > 1 ? (int) figures : 0;
        }
        return 5 * withCells > lines
                || 4 * stacked > lines
                || (grid.rows() <= 2 && (lines > 4 * contents.size() || hasEvenLines(grid.rows() - 1)));
    }

    /** Wrapped cells differ in length. Cells that all have the same few lines are rows with no lines between them. */
    private boolean hasEvenLines(int row) {
        List<Integer> counts =
                filled(placesOfRow(row)).map(cell -> TextRow.of(cell).size()).toList();
        return counts.size() > 1
                && counts.getFirst() >= FEWEST_EVEN_LINES
                && counts.stream().distinct().count() == 1;
    }

    private Optional<Placed.Table> read() {
        for (int row = 0; row < grid.rows(); row++) {
            Runs.split(
                            placesOfRow(row),
                            (left, right) -> grid.hasRuleLeftOf(right / grid.columns(), right % grid.columns()))
                    .stream()
                    .filter(this::spansColumns)
                    .forEach(this::merge);
        }
        for (int column = 0; column < grid.columns(); column++) {
            Runs.split(
                            placesOfColumn(column),
                            (above, below) -> grid.hasRuleAbove(below / grid.columns(), below % grid.columns()))
                    .stream()
                    .filter(this::spansRows)
                    .forEach(this::merge);
        }
        Map<Integer, List<TextSegment>> cells = new HashMap<>();
        IntStream.range(0, sameCell.length)
                .forEach(place -> cells.computeIfAbsent(cellOf(place), any -> new ArrayList<>())
                        .addAll(contents.get(place)));
        Map<Integer, String> texts = new HashMap<>();
        cells.forEach((cell, segments) -> texts.put(
                cell,
                hyphenation.join(
                        TextRow.of(segments).stream().map(TextRow::text).toList())));
        List<Integer> rows = distinct(grid.rows(), this::placesOfRow, texts);
        List<Integer> columns = distinct(grid.columns(), this::placesOfColumn, texts);
        long filled = texts.values().stream().filter(text -> !text.isEmpty()).count();
        if (cells.entrySet().stream()
                .anyMatch(cell ->
                        TextRow.of(cell.getValue()).size() > MAX_LINES_OF_A_BENT_CELL && !isRectangle(cell.getKey()))) {
            return Optional.empty();
        }
        if (rows.size() < 2 || columns.size() < 2 || filled < LEAST_FILLED * texts.size()) {
            return Optional.empty();
        }
        return Optional.of(new Placed.Table(
                grid.box(),
                columns.stream()
                        .map(column -> new Box(grid.xs()[column], 0, grid.xs()[column + 1], 0))
                        .toList(),
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> texts.getOrDefault(cellOf(place(row, column)), ""))
                                .toList())
                        .toList()));
    }

    /** Places with no line between them are still apart if each has a text of its own. */
    private boolean spansColumns(List<Integer> places) {
        return filled(places).count() <= 1
                || filled(places)
                        .flatMap(List::stream)
                        .anyMatch(segment -> grid.columnAt(segment.box().left() + segment.size())
                                < grid.columnAt(segment.box().right() - segment.size()));
    }

    /** Close lines are one cell, unless they are in the body and each is level with the rest of its row. */
    private boolean spansRows(List<Integer> places) {
        return filled(places)
                                .filter(cell ->
                                        !TextSegment.startsLow(cell.getFirst().text()))
                                .count()
                        <= 1
                || Runs.split(
                                        TextRow.of(filled(places)
                                                .flatMap(List::stream)
                                                .toList()),
                                        (above, below) -> below.distanceFrom(above) > AlignedTable.WRAPPED
                                                || TextSegment.isFigure(below.text())
                                                || (places.getFirst() >= grid.columns() && isLevelWithAFigure(below)))
                                .size()
                        == 1;
    }

    private boolean isLevelWithAFigure(TextRow line) {
        return filled(placesOfRow(grid.rowOf(line.box())))
                .flatMap(List::stream)
                .anyMatch(other ->
                        TextSegment.isFigure(other.text()) && Math.abs(other.baseline() - line.baseline()) < 1);
    }

    private Stream<List<TextSegment>> filled(List<Integer> places) {
        return places.stream().map(contents::get).filter(cell -> !cell.isEmpty());
    }

    /** The rows, or the columns, that add something to their neighbours. Double lines and padding make many that do not. */
    private List<Integer> distinct(int count, IntFunction<List<Integer>> placesOf, Map<Integer, String> texts) {
        BiPredicate<Integer, Integer> addsNothingTo = (one, other) -> {
            List<Integer> places = placesOf.apply(one);
            List<Integer> others = placesOf.apply(other);
            return IntStream.range(0, places.size())
                    .allMatch(i -> cellOf(places.get(i)) == cellOf(others.get(i))
                            || texts.getOrDefault(cellOf(places.get(i)), "").isEmpty());
        };
        List<Integer> kept = new ArrayList<>();
        for (int next = 0; next < count; next++) {
            if (!kept.isEmpty() && addsNothingTo.test(kept.getLast(), next)) {
                kept.removeLast();
            }
            if (kept.isEmpty() || !addsNothingTo.test(next, kept.getLast())) {
                kept.add(next);
            }
        }
        return kept;
    }

    private boolean isRectangle(int cell) {
        int[] places = IntStream.range(0, sameCell.length)
                .filter(place -> cellOf(place) == cell)
                .toArray();
        return places.length
                == IntStream.of(places)
                                .map(place -> place / grid.columns())
                                .distinct()
                                .count()
                        * IntStream.of(places)
                                .map(place -> place % grid.columns())
                                .distinct()
                                .count();
    }

    private void merge(List<Integer> places) {
        places.forEach(place -> sameCell[cellOf(place)] = cellOf(places.getFirst()));
    }

    private int cellOf(int place) {
        int cell = place;
        while (sameCell[cell] != cell) {
            cell = sameCell[cell];
        }
        return cell;
    }

    private List<Integer> placesOfRow(int row) {
        return IntStream.range(0, grid.columns())
                .mapToObj(column -> place(row, column))
                .toList();
    }

    private List<Integer> placesOfColumn(int column) {
        return IntStream.range(0, grid.rows())
                .mapToObj(row -> place(row, column))
                .toList();
    }

    private int place(int row, int column) {
        return row * grid.columns() + column;
    }
}
