package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.TableGrid;
import dev.lastro.text.extraction.markup.XmlElement;
import java.util.NavigableMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Places the cells of an OpenDocument table or sheet, which repeats equal cells and rows by a count. */
final class OpenDocumentTable {

    private final TableGrid grid;
    private final ExtractedDocument document;
    private final OpenDocumentStyles styles;
    private final OpenDocumentBackdrops backdrops;
    private final Consumer<XmlElement> readBlock;
    private final NavigableMap<Integer, XmlElement> columns;
    private final String name;
    private int row;
    private int rowsSaved;

    /** Takes the table's element for its columns, which come before its rows. */
    OpenDocumentTable(
            XmlElement table,
            ExtractedDocument document,
            OpenDocumentStyles styles,
            OpenDocumentBackdrops backdrops,
            Consumer<XmlElement> readBlock) {
        this.grid = document.newGrid();
        this.document = document;
        this.styles = styles;
        this.backdrops = backdrops;
        this.readBlock = readBlock;
        this.name = table.attribute("name");
        this.columns = OpenDocumentRow.byColumn(table.find("table-column"));
    }

    void addRow(XmlElement cells) {
        OpenDocumentRow placed =
                new OpenDocumentRow(name, rowsSaved, cells, OpenDocumentRow.byColumn(cells.children()), columns);
        int rows = placed.repeats();
        rowsSaved += rows;
        placed.cells().forEach((column, cell) -> {
            String text = cell.is("table-cell") ? textOf(new OpenDocumentCell(cell, placed, column)) : "";
            if (!text.isBlank() && styles.isHidden(cells)) {
                SheetTables.skipHiddenCells(document);
            } else if (!text.isBlank()) {
                grid.put(
                        row,
                        column,
                        rows + cell.number("number-rows-spanned", 1) - 1,
                        cell.number("number-columns-repeated", 1) + cell.number("number-columns-spanned", 1) - 1,
                        text);
            }
        });
        // A hidden row leaves no gap, which would end the table.
        row += styles.isHidden(cells) ? 0 : rows;
    }

    /** To be called once the rows are in. */
    TableGrid finish() {
        columns.forEach((first, equalColumns) -> {
            int end = Math.min(grid.width(), first + equalColumns.number("number-columns-repeated", 1));
            if (styles.isHidden(equalColumns) && first < end) {
                IntStream.range(first, end).forEach(grid::clearColumn);
                SheetTables.skipHiddenCells(document);
            }
        });
        return grid;
    }

    private String textOf(OpenDocumentCell placed) {
        XmlElement cell = placed.element();
        String shown = document.textOf(
                () -> backdrops.within(placed, () -> cell.children().forEach(readBlock)));
        if (shown.isBlank()) {
            // Paragraphs that show nothing are white, or hidden by the cell's format.
            return cell.child("p").exists() ? "" : valueOf(cell);
        }
        if (!cell.attribute("date-value").isEmpty()) {
            return valueOf(cell);
        }
        return styles.isSignedByColour(placed) ? RedFigures.signed(shown) : shown;
    }

    private static String valueOf(XmlElement cell) {
        String date = cell.attribute("date-value");
        return date.isEmpty()
                ? cell.attribute("value")
                : date.replaceFirst("T00:00:00$", "").replace('T', ' ');
    }
}
