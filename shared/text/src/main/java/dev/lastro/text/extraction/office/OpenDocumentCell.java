package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.function.Predicate;

/** A cell of an OpenDocument table in its place, on which its style and its neighbours depend. */
record OpenDocumentCell(XmlElement element, OpenDocumentRow row, int column) {

    String style() {
        return row.styleAt(column);
    }

    /** @param isFill is given the names of styles */
    boolean runsOntoAFill(Predicate<String> isFill) {
        return element.attribute("value-type").equals("string")
                && new Overflow(row::isEmptyAt, near -> isFill.test(row.styleAt(near)))
                        .reachesAFill(column, element.text());
    }
}
