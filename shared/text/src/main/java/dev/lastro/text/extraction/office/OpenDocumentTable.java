package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.TableGrid;
import dev.lastro.text.extraction.markup.XmlElement;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Places the cells of an OpenDocument table or sheet, which repeats equal cells and rows by a count. */
final class OpenDocumentTable {

    private final TableGrid grid;
    private final ExtractedDocument document;
    private final OpenDocumentStyles styles;
    private final Consumer<XmlElement> readBlock;
    private int row;

    OpenDocumentTable(ExtractedDocument document, OpenDocumentStyles styles, Consumer<XmlElement> readBlock) {
        this.grid = document.newGrid();
        this.document = document;
        this.styles = styles;
        this.readBlock = readBlock;
    }

    void addRow(XmlElement cells) {
        int rows = cells.number("number-rows-repeated", 1);
        int column = 0;
        for (XmlElement cell : cells.children().toList()) {
            int columns = cell.number("number-columns-repeated", 1);
            String text = cell.is("table-cell") ? textOf(cell) : "";
            if (!text.isBlank() && styles.isHidden(cells)) {
                SheetTables.skipHiddenCells(document);
            } else if (!text.isBlank()) {
                grid.put(
                        row,
                        column,
                        rows + cell.number("number-rows-spanned", 1) - 1,
                        columns + cell.number("number-columns-spanned", 1) - 1,
                        text);
            }
            column += columns;
        }
        // A hidden row leaves no gap, which would end the table.
        row += styles.isHidden(cells) ? 0 : rows;
    }

    /** Takes the table's element for its columns, once the rows are in. */
    TableGrid finish(XmlElement table) {
        int column = 0;
        for (XmlElement columns : table.find("table-column").toList()) {
            int end = Math.min(grid.width(), column + columns.number("number-columns-repeated", 1));
            if (styles.isHidden(columns) && column < end) {
                IntStream.range(column, end).forEach(grid::clearColumn);
                SheetTables.skipHiddenCells(document);
            }
            column = Math.max(column, end);
        }
        return grid;
    }

    private String textOf(XmlElement cell) {
        String shown = document.textOf(() -> cell.children().forEach(readBlock));
        if (shown.isBlank()) {
            // Paragraphs that show nothing are white, or hidden by the cell's format.
            return cell.child("p").exists() ? "" : valueOf(cell);
        }
        return cell.attribute("date-value").isEmpty() ? shown : valueOf(cell);
    }

    private static String valueOf(XmlElement cell) {
        String date = cell.attribute("date-value");
        return date.isEmpty()
                ? cell.attribute("value")
                : date.replaceFirst("T00:00:00$", "").replace('T', ' ');
    }
}
