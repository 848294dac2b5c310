package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.TableGrid;
import dev.lastro.text.extraction.document.WhiteText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.poi.ss.util.CellRangeAddress;

/** The cells of an Excel sheet, with what is merged and hidden in it. */
final class SheetCells {

    /** What a cell's font and fill say. */
    record Look(boolean isStruck, boolean isWhite, boolean isFilled) {}

    /** A cell with white letters and no fill of its own, and what is left of its text without them. */
    private record WhiteCell(int column, String rest, boolean isText) {}

    private final ExtractedDocument document;
    private final TableGrid grid;
    private final BitSet hiddenRows = new BitSet();
    private final BitSet hiddenColumns = new BitSet();
    private final NavigableMap<Integer, List<WhiteCell>> whiteCellsByRow = new TreeMap<>();

    /** In the row that is being read, the columns whose cells are saved, and those of them that have a fill. */
    private final BitSet saved = new BitSet();

    private final BitSet filled = new BitSet();

    SheetCells(ExtractedDocument document) {
        this.document = document;
        this.grid = document.newGrid();
    }

    void put(int row, int column, CellText text, Look look) {
        saved.set(column);
        filled.set(column, look.isFilled());
        if (text.whole().isBlank()) {
            return;
        }
        grid.put(row, column, styled(text.whole(), look));
        String rest = look.isWhite() ? text.inWhiteCell() : text.inDarkCell();
        if (!look.isFilled() && !rest.equals(text.whole())) {
            whiteCellsByRow
                    .computeIfAbsent(row, any -> new ArrayList<>())
                    .add(new WhiteCell(column, styled(rest, look), text.isText()));
        }
    }

    /** @param inherited gives the look that a cell which is not saved takes from its row or its column */
    void endRow(int row, IntFunction<Look> inherited) {
        List<WhiteCell> white = whiteCellsByRow.get(row);
        if (white != null) {
            Overflow overflow = new Overflow(
                    column -> grid.get(row, column).isEmpty(),
                    column -> saved.get(column)
                            ? filled.get(column)
                            : inherited.apply(column).isFilled());
            white.removeIf(cell -> cell.isText() && overflow.reachesAFill(cell.column(), grid.get(row, cell.column())));
        }
        saved.clear();
    }

    /**
     * To be called once the cells are in, and before they are merged.
     *
     * @param restyled where a table's style or a conditional format may change the colours
     */
    void skipWhiteText(IOSupplier<List<CellRangeAddress>> restyled) throws IOException {
        if (whiteCellsByRow.isEmpty()) {
            return;
        }
        for (CellRangeAddress range : restyled.get()) {
            whiteCellsByRow
                    .subMap(range.getFirstRow(), true, Math.max(range.getFirstRow(), range.getLastRow()), true)
                    .values()
                    .forEach(cells -> cells.removeIf(cell -> range.containsColumn(cell.column())));
        }
        whiteCellsByRow.forEach((row, cells) -> cells.forEach(cell -> {
            grid.put(row, cell.column(), cell.rest());
            WhiteText.skip(document);
        }));
    }

    /** To be called once the cells are in. */
    void merge(CellRangeAddress range) {
        int row = Math.max(0, range.getFirstRow());
        int column = Math.max(0, range.getFirstColumn());
        if (!grid.get(row, column).isEmpty()) {
            grid.put(
                    row,
                    column,
                    Math.min(range.getLastRow() + 1, grid.height()) - row,
                    Math.min(range.getLastColumn() + 1, grid.width()) - column,
                    grid.get(row, column));
        }
    }

    void hideRow(int row) {
        hiddenRows.set(row);
    }

    void hideColumns(int first, int last) {
        hiddenColumns.set(first, last + 1);
    }

    void addAs(String name) {
        if (hiddenRows.stream().anyMatch(row -> row < grid.height())
                || !hiddenColumns.get(0, grid.width()).isEmpty()) {
            SheetTables.skipHiddenCells(document);
        }
        hiddenRows.stream().forEach(grid::clearRow);
        hiddenColumns.stream().forEach(grid::clearColumn);
        SheetTables.addSheet(name, grid, document);
    }

    /** A text that is struck in parts has its own fonts, which overrule the cell's. */
    private static String styled(String text, Look look) {
        return look.isStruck() && !text.contains("~~") ? InlineText.of(text, InlineText.Style.STRUCK) : text;
    }
}
