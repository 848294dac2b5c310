package dev.lastro.text.extraction.document;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Places a table's cells by row and column, both from 0. */
public final class TableGrid {

    /** A bar and its spaces. */
    private static final int CELL_OVERHEAD = 3;

    /** Null where there is no cell. */
    private final NavigableMap<Integer, List<@Nullable String>> rows = new TreeMap<>();

    private final BitSet usedColumns = new BitSet();
    private final long maxCharacters;
    private long characters;

    TableGrid(long maxCharacters) {
        this.maxCharacters = maxCharacters;
    }

    public void put(int row, int column, String text) {
        List<@Nullable String> cells = rows.computeIfAbsent(row, any -> new ArrayList<>());
        spend(text.length() + Math.max(0, column + 1L - cells.size()) / CELL_OVERHEAD + 1);
        while (cells.size() <= column) {
            cells.add(null);
        }
        cells.set(column, text.strip());
        if (!text.isBlank()) {
            usedColumns.set(column);
        }
    }

    /** A spanning cell is repeated, so that each row and each column reads right by itself. */
    public void put(int row, int column, int rowSpan, int columnSpan, String text) {
        for (int down = 0; down < rowSpan; down++) {
            for (int across = 0; across < columnSpan; across++) {
                put(row + down, column + across, text);
            }
        }
    }

    public String get(int row, int column) {
        return requireNonNullElse(cellAt(row, column), "");
    }

    /** The first column from this one on that no cell covers yet. */
    public int nextFree(int row, int column) {
        int free = column;
        while (cellAt(row, free) != null) {
            free++;
        }
        return free;
    }

    public int height() {
        return rows.isEmpty() ? 0 : rows.lastKey() + 1;
    }

    public int width() {
        return usedColumns.length();
    }

    /** Empties a row that is hidden. */
    public void clearRow(int row) {
        rows.remove(row);
    }

    /** Empties a column that is hidden. */
    public void clearColumn(int column) {
        usedColumns.clear(column);
    }

    /** Without the rows and columns that are empty. */
    public List<List<String>> rows() {
        return withoutEmptyColumns(runsOfRows().stream().flatMap(List::stream).toList());
    }

    /** The rows that have text, divided wherever empty rows lie between them. */
    public List<List<List<String>>> runsOfRows() {
        if ((long) rows.size() * usedColumns.cardinality() > maxCharacters) {
            throw new TextLimitException();
        }
        List<List<List<String>>> runs = new ArrayList<>();
        int last = Integer.MIN_VALUE;
        for (int row : rows.keySet()) {
            List<String> cells =
                    usedColumns.stream().mapToObj(column -> get(row, column)).toList();
            if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                if (last + 1 != row) {
                    runs.add(new ArrayList<>());
                }
                runs.getLast().add(cells);
                last = row;
            }
        }
        return runs;
    }

    public static List<List<String>> withoutEmptyColumns(List<List<String>> rows) {
        int[] used = IntStream.range(0, rows.isEmpty() ? 0 : rows.getFirst().size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.of(used).mapToObj(row::get).toList())
                .toList();
    }

    /** Whether a row at a table's top has one text, from its first column on, that cannot be a header. */
    static boolean isCaption(List<String> row) {
        String first = row.getFirst();
        return !first.isEmpty() && row.stream().allMatch(cell -> cell.isEmpty() || cell.equals(first));
    }

    private @Nullable String cellAt(int row, int column) {
        List<@Nullable String> cells = rows.get(row);
        return cells == null || column >= cells.size() ? null : cells.get(column);
    }

    private void spend(long more) {
        characters += more;
        if (characters > maxCharacters) {
            throw new TextLimitException();
        }
    }
}
