package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The columns that rows of text make by standing under each other. */
final class AlignedColumns {

    private final List<Box> columns = new ArrayList<>();

    /** The rows with most cells lay out the columns. The others widen them, add to them, or span them. */
    AlignedColumns(List<TextRow> rows) {
        for (TextRow row : rows.reversed().stream()
                .filter(TextRow::hasCells)
                .sorted(Comparator.comparingInt(row -> -row.segments().size()))
                .toList()) {
            for (TextSegment segment : row.segments()) {
                List<Integer> under = under(segment);
                if (under.isEmpty()) {
                    columns.add(segment.box());
                    columns.sort(Comparator.comparingDouble(Box::left));
                } else if (under.size() == 1) {
                    columns.set(under.getFirst(), columns.get(under.getFirst()).union(segment.box()));
                }
            }
        }
        for (int right = columns.size() - 1; right > 0; right--) {
            if (areOne(right - 1, right, rows)) {
                columns.set(right - 1, columns.get(right - 1).union(columns.remove(right)));
            }
        }
    }

    int count() {
        return columns.size();
    }

    List<Box> extents() {
        return List.copyOf(columns);
    }

    /** The columns that it covers, or else the nearest. */
    List<Integer> of(TextSegment segment) {
        List<Integer> under = under(segment);
        return !under.isEmpty()
                ? under
                : List.of(IntStream.range(0, count())
                        .boxed()
                        .max(Comparator.comparingDouble(
                                column -> columns.get(column).overlapAcross(segment.box())))
                        .orElseThrow());
    }

    /** The columns that lie over a line. */
    List<Integer> over(Box rule) {
        return IntStream.range(0, count())
                .filter(column -> rule.contains(columns.get(column).centreX(), rule.top()))
                .boxed()
                .toList();
    }

    /** A centred header need not overlap its figures, nor an indented label the others. No row has both, though. */
    private boolean areOne(int left, int right, List<TextRow> rows) {
        double gap = -columns.get(left).overlapAcross(columns.get(right));
        return gap < 2 * rows.getFirst().size()
                && rows.stream().noneMatch(row -> {
                    List<List<Integer>> places =
                            row.segments().stream().map(this::under).toList();
                    return places.contains(List.of(left)) && places.contains(List.of(right));
                });
    }

    private List<Integer> under(TextSegment segment) {
        return IntStream.range(0, count())
                .filter(column -> columns.get(column).overlapAcross(segment.box()) > 0)
                .boxed()
                .toList();
    }
}
