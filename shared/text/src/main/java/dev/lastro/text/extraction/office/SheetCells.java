package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.TableGrid;
import java.util.BitSet;
import org.apache.poi.ss.util.CellRangeAddress;

/** The cells of an Excel sheet, with what is merged and hidden in it. */
final class SheetCells {

    private final TableGrid grid;
    private final BitSet hiddenRows = new BitSet();
    private final BitSet hiddenColumns = new BitSet();

    SheetCells(ExtractedDocument document) {
        this.grid = document.newGrid();
    }

    /** A text that is struck in parts has its own fonts, which overrule the cell's. */
    void put(int row, int column, String text, boolean struck) {
        if (!text.isBlank()) {
            grid.put(row, column, struck && !text.contains("~~") ? InlineText.of(text, InlineText.Style.STRUCK) : text);
        }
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

    void addTo(ExtractedDocument document, String name) {
        if (hiddenRows.stream().anyMatch(row -> row < grid.height())
                || !hiddenColumns.get(0, grid.width()).isEmpty()) {
            SheetTables.skipHiddenCells(document);
        }
        hiddenRows.stream().forEach(grid::clearRow);
        hiddenColumns.stream().forEach(grid::clearColumn);
        SheetTables.addSheet(name, grid, document);
    }
}
