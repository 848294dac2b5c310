package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a table that has few lines or none, from how its text is aligned. */
final class AlignedTable {

    /** In ems, from baseline to baseline: the lines of one cell. */
    static final double WRAPPED = 1.45;

    /** The same for the rows of one table. */
    private static final double ROW_DISTANCE = 3.6;

    private static final int MAX_ROWS_WITHOUT_CELLS = 4;
    private static final int MAX_HEADER_LINES = 6;
    private static final double LEAST_FILLED = 0.4;
    private static final double MAX_MISPLACED = 0.2;
    private static final Pattern YEARS = Pattern.compile("(?:19|20)\\d\\d(?:[-–/]\\d{2,4})?\\W?");

    /** A line of print, with its text by column. */
    private record Line(TextRow row, List<String> cells, boolean spans) {

        boolean has(int column) {
            return !cells.get(column).isEmpty();
        }

        boolean hasOnlyLabel() {
            return cells.stream().skip(1).allMatch(String::isEmpty);
        }

        boolean hasFigures() {
            return cells.stream().skip(1).anyMatch(TextSegment::isFigure);
        }
    }

    private final AlignedColumns columns;
    private final List<Box> rules;
    private final Hyphenation hyphenation;
    private int misplaced;

    private AlignedTable(List<TextRow> rows, List<Box> rules, Hyphenation hyphenation) {
        this.columns = new AlignedColumns(rows);
        this.rules = rules;
        this.hyphenation = hyphenation;
    }

    /** Where a table that starts at this row would end. */
    static int end(List<TextRow> rows, int start) {
        int end = start + 1;
        Box extent = rows.get(start).box();
        for (int next = end; next < rows.size() && next - end <= MAX_ROWS_WITHOUT_CELLS; next++) {
            TextRow row = rows.get(next);
            double distance = row.distanceFrom(rows.get(next - 1));
            boolean crosses = row.box().left() < extent.left() + extent.width() / 5
                    && row.box().overlapAcross(extent) > extent.width() * 2 / 3;
            if (distance > ROW_DISTANCE || row.isCaption() || (!row.hasCells() && crosses)) {
                break;
            }
            boolean wraps = next == end && distance < WRAPPED && TextSegment.startsLow(row.text());
            if (row.hasCells() || wraps) {
                end = next + 1;
                extent = extent.union(row.box());
            }
        }
        return end;
    }

    /** Whether a row over a table belongs to its header: it stands close, and clear of the first column. */
    static boolean heads(TextRow row, List<TextRow> table) {
        double firstColumnEnd = table.stream()
                .filter(TextRow::hasCells)
                .mapToDouble(each -> each.segments().getFirst().box().right())
                .min()
                .orElseThrow();
        return table.getFirst().distanceFrom(row) < 2
                && row.box().left() > firstColumnEnd
                && !row.isCaption()
                && row.size() < table.getFirst().size() + 1
                && !row.segments().getFirst().isProse();
    }

    static Optional<Placed.Table> read(List<TextRow> rows, List<Box> rules, Hyphenation hyphenation) {
        long withCells = rows.stream().filter(TextRow::hasCells).count();
        return withCells < 2 || isJustifiedText(rows)
                ? Optional.empty()
                : new AlignedTable(rows, rules, hyphenation).read(rows, withCells);
    }

    /** The gaps of a narrow column can be as wide as a table's, and line up by chance. */
    private static boolean isJustifiedText(List<TextRow> rows) {
        List<TextSegment> segments =
                rows.stream().flatMap(row -> row.segments().stream()).toList();
        double gaps = rows.stream().mapToDouble(TextRow::gaps).sum();
        return 2
                                * segments.stream()
                                        .filter(segment -> TextSegment.startsLow(segment.text()))
                                        .count()
                        > segments.size()
                && gaps < 2.0 * (segments.size() - rows.size());
    }

    private Optional<Placed.Table> read(List<TextRow> rows, long withCells) {
        List<Line> lines = rows.stream().map(this::lineOf).toList();
        int segments = rows.stream().mapToInt(row -> row.segments().size()).sum();
        if (columns.count() < 2 || (withCells < 3 && columns.count() < 3) || misplaced > MAX_MISPLACED * segments) {
            return Optional.empty();
        }
        List<List<String>> table = rowsOf(lines);
        long filled = table.stream()
                .flatMap(List::stream)
                .filter(cell -> !cell.isEmpty())
                .count();
        return table.size() < 2 || filled < LEAST_FILLED * table.size() * columns.count()
                ? Optional.empty()
                : Optional.of(new Placed.Table(
                        rows.stream().map(TextRow::box).reduce(Box::union).orElseThrow(), columns.extents(), table));
    }

    private Line lineOf(TextRow row) {
        List<String> cells = new ArrayList<>(Collections.nCopies(columns.count(), ""));
        boolean spans = false;
        for (TextSegment segment :
                row.segments().stream().flatMap(this::splitAtColumns).toList()) {
            List<Integer> covered = spanOf(segment, row);
            spans |= covered.size() > 1;
            misplaced += (covered.size() > 1 && TextSegment.startsLow(segment.text()))
                            || !cells.get(covered.getFirst()).isEmpty()
                    ? 1
                    : 0;
            covered.forEach(column -> cells.set(column, (cells.get(column) + " " + segment.text()).strip()));
        }
        return new Line(row, cells, spans);
    }

    /** Cells that stand very close are one segment, with a gap wider than a space where their columns meet. */
    private Stream<TextSegment> splitAtColumns(TextSegment segment) {
        return columns.of(segment).size() == 1
                ? Stream.of(segment)
                : Runs.split(
                                segment.words(),
                                (left, right) -> (right.left() - left.right() > 0.45 * left.size()
                                                || (TextSegment.isFigure(left.text())
                                                        && TextSegment.isFigure(right.text())))
                                        && columns.of(TextSegment.joining(List.of(left)))
                                                        .getLast()
                                                < columns.of(TextSegment.joining(List.of(right)))
                                                        .getFirst())
                        .stream()
                        .map(TextSegment::joining);
    }

    /** A header spans the columns of the short line under it. A label that runs on into the next column spans nothing. */
    private List<Integer> spanOf(TextSegment segment, TextRow row) {
        List<Integer> covered = columns.of(segment);
        if (covered.getFirst() == 0) {
            return List.of(0);
        }
        return rules.stream()
                .filter(rule -> rule.top() > segment.baseline() && rule.top() < segment.baseline() + segment.size())
                .filter(rule -> row.segments().stream()
                        .filter(other -> other.box().overlapAcross(rule) > 0)
                        .toList()
                        .equals(List.of(segment)))
                .map(columns::over)
                .filter(over -> over.size() > covered.size() && !over.contains(0))
                .findFirst()
                .orElse(covered);
    }

    private List<List<String>> rowsOf(List<Line> lines) {
        int firstOfBody = IntStream.range(1, Math.min(lines.size(), MAX_HEADER_LINES + 1))
                .filter(line -> lines.get(line).cells().stream()
                        .skip(1)
                        .anyMatch(cell -> TextSegment.isFigure(cell)
                                && !YEARS.matcher(cell).matches()))
                .limit(1)
                .filter(line -> isOneHeader(lines.subList(0, line), lines.get(line)))
                .findFirst()
                .orElse(0);
        List<Line> rows = new ArrayList<>();
        for (int next = 0; next < lines.size(); next++) {
            Line line = lines.get(next);
            boolean joins = next > 0
                    && !isRuledOff(lines.get(next - 1), line)
                    && (next < firstOfBody
                            ? continuesHeader(rows.getLast(), line)
                            : (next != firstOfBody && continues(rows.getLast(), line))
                                    || isLabelled(rows.getLast(), line));
            rows.add(joins ? joined(rows.removeLast(), line) : line);
        }
        return rows.stream().map(Line::cells).toList();
    }

    /** The lines above the first figures may also be rows of words. A header's are ruled off, bold, or have gaps. */
    private boolean isOneHeader(List<Line> above, Line firstWithFigures) {
        return above.stream().noneMatch(line -> line.cells().getFirst().endsWith(":") && !line.hasOnlyLabel())
                && (isRuledOff(above.getLast(), firstWithFigures)
                        || above.getLast().row().isBold()
                        || above.stream().anyMatch(line -> !line.has(0) || line.hasOnlyLabel()));
    }

    private static boolean continuesHeader(Line above, Line line) {
        return line.row().distanceFrom(above.row()) < WRAPPED
                && (!above.spans() || line.spans())
                && (!line.hasOnlyLabel()
                        || line.row().distanceFrom(above.row()) < 1
                        || TextSegment.startsLow(line.cells().getFirst()));
    }

    /** Whether the line has the figures of a label that began on the line above. */
    private static boolean isLabelled(Line above, Line line) {
        return above.hasOnlyLabel()
                && line.row().distanceFrom(above.row()) < WRAPPED
                && (!line.has(0) || TextSegment.startsLow(line.cells().getFirst()));
    }

    private boolean continues(Line above, Line line) {
        double distance = line.row().distanceFrom(above.row());
        if (distance > WRAPPED || (above.hasFigures() && line.hasFigures())) {
            return false;
        }
        String label = line.cells().getFirst();
        boolean labelGoesOn = (TextSegment.startsLow(label) || label.startsWith("("))
                && !TextSegment.startsLow(above.cells().getFirst());
        boolean isUnderText =
                IntStream.range(0, columns.count()).allMatch(column -> above.has(column) || !line.has(column));
        return distance < 0.8 || labelGoesOn || (label.isEmpty() && isUnderText && !line.hasFigures());
    }

    private boolean isRuledOff(Line above, Line line) {
        return rules.stream()
                .anyMatch(rule -> rule.top() > above.row().baseline()
                        && rule.top() < line.row().baseline()
                        && rule.overlapAcross(line.row().box())
                                > line.row().box().width() / 2);
    }

    private Line joined(Line above, Line line) {
        List<String> cells = IntStream.range(0, columns.count())
                .mapToObj(column -> hyphenation.join(
                        List.of(above.cells().get(column), line.cells().get(column))))
                .toList();
        return new Line(line.row(), cells, above.spans() || line.spans());
    }
}
