package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A row of an OpenDocument table by its columns, with the styles that its cells take from it and from them.
 *
 * @param number from 0, with hidden rows counted
 */
record OpenDocumentRow(
        String table,
        int number,
        XmlElement row,
        NavigableMap<Integer, XmlElement> cells,
        NavigableMap<Integer, XmlElement> columns) {

    /** Equal cells or columns are saved once, with a count. Each stands under its first column, and none after the last. */
    static NavigableMap<Integer, XmlElement> byColumn(Stream<XmlElement> repeated) {
        NavigableMap<Integer, XmlElement> placed = new TreeMap<>();
        int column = 0;
        for (XmlElement element : repeated.toList()) {
            placed.put(column, element);
            column += element.number("number-columns-repeated", 1);
        }
        placed.put(column, XmlElement.none());
        return placed;
    }

    int repeats() {
        return row.number("number-rows-repeated", 1);
    }

    boolean isEmptyAt(int column) {
        return !at(cells, column).child("p").exists();
    }

    String styleAt(int column) {
        return Stream.of(
                        at(cells, column).attribute("style-name"),
                        row.attribute("default-cell-style-name"),
                        at(columns, column).attribute("default-cell-style-name"))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static XmlElement at(NavigableMap<Integer, XmlElement> placed, int column) {
        Map.Entry<Integer, XmlElement> entry = placed.floorEntry(column);
        return entry == null ? XmlElement.none() : entry.getValue();
    }
}
