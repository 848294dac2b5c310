package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.function.Predicate;
import org.apache.poi.ss.util.CellRangeAddress;

/** A cell of an OpenDocument table in its place, on which its style and its neighbours depend. */
record OpenDocumentCell(XmlElement element, OpenDocumentRow row, int column) {

    String style() {
        return row.styleAt(column);
    }

    /** With its repeats. */
    CellRangeAddress range() {
        return new CellRangeAddress(
                row.number(),
                row.number() + Math.max(0, row.repeats() - 1),
                column,
                column + Math.max(0, element.number("number-columns-repeated", 1) - 1));
    }

    /** @param isFill is given the names of styles */
    boolean runsOntoAFill(Predicate<String> isFill) {
        return element.attribute("value-type").equals("string")
                && new Overflow(row::isEmptyAt, near -> isFill.test(row.styleAt(near)))
                        .reachesAFill(column, element.text());
    }
}
