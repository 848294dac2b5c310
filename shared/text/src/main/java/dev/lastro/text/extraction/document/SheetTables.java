package dev.lastro.text.extraction.document;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the tables on a sheet, where people put titles, remarks and several tables one under another. */
public final class SheetTables {

    /** What stands in a column of figures, and not in a header, as a year may. */
    private static final Pattern FIGURE =
            Pattern.compile("(?!(?:19|20)\\d\\d$)\\P{L}*\\d\\P{L}*|(?i:n/?[ad]|tb[cd]|none|[-–—?])");

    private static final int MAX_REMARKS = 12;

    private SheetTables() {}

    /** Adds a visible sheet as a page under its name. */
    public static void addSheet(String name, TableGrid cells, ExtractedDocument document) {
        document.title().ignoreHeadings();
        document.startPage();
        if (!cells.runsOfRows().isEmpty()) {
            document.heading(1, name);
            add(cells, document);
        }
    }

    public static void skipHiddenSheet(ExtractedDocument document) {
        document.warn(Unread.Kind.HIDDEN_SKIPPED, "A hidden sheet was left out");
    }

    public static void skipHiddenCells(ExtractedDocument document) {
        document.warn(Unread.Kind.HIDDEN_SKIPPED, "Rows or columns that are hidden or filtered out were left out");
    }

    public static void add(TableGrid cells, ExtractedDocument document) {
        List<List<String>> table = new ArrayList<>();
        for (List<List<String>> run : cells.runsOfRows()) {
            if (!table.isEmpty() && startsAnother(table, run)) {
                addTable(table, document);
                table = new ArrayList<>();
            }
            table.addAll(run);
        }
        addTable(table, document);
    }

    /** Lines such as "Report date: 4 March" may stand right above the header, which is the first row to fill its columns. */
    private static void addTable(List<List<String>> rows, ExtractedDocument document) {
        List<List<String>> table = TableGrid.withoutEmptyColumns(rows);
        int remarks = (int) table.stream()
                .takeWhile(row -> row.size() > 2 && row.stream().skip(2).allMatch(String::isEmpty))
                .count();
        boolean headerFollows = remarks <= MAX_REMARKS
                && remarks + 1 < table.size()
                && !hasFigure(table.get(remarks))
                && !table.get(remarks).contains("");
        int start = headerFollows ? remarks : 0;
        table.subList(0, start)
                .forEach(row -> document.paragraph(row.stream().distinct().collect(Collectors.joining(" "))));
        document.table(table.subList(start, table.size()));
    }

    /** An empty row may be only a spacer. It ends a table if a row of labels follows where there were figures, or in other columns. */
    private static boolean startsAnother(List<List<String>> table, List<List<String>> run) {
        List<String> last = table.getLast();
        if (table.stream().allMatch(row -> filled(row) <= 1)) {
            return true;
        }
        return run.stream()
                .filter(row -> filled(row) > 1)
                .findFirst()
                .filter(header -> run.size() > 1)
                .filter(header -> !hasFigure(header) && (hasFigure(last) || hasOtherColumns(header, table)))
                .isPresent();
    }

    private static boolean hasOtherColumns(List<String> row, List<List<String>> table) {
        return IntStream.range(0, row.size())
                .anyMatch(column -> row.get(column).isEmpty()
                        != table.stream()
                                .allMatch(earlier -> earlier.get(column).isEmpty()));
    }

    private static long filled(List<String> row) {
        return row.stream().filter(cell -> !cell.isEmpty()).distinct().count();
    }

    private static boolean hasFigure(List<String> row) {
        return row.stream().anyMatch(FIGURE.asMatchPredicate());
    }
}
