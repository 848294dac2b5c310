package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** The colours that an OpenDocument file's number formats give to values, over those of their cells' fonts. */
final class OpenDocumentFormats {

    private static final Set<String> KINDS =
            Set.of("number-style", "currency-style", "percentage-style", "date-style", "time-style", "text-style");

    private final Map<String, XmlElement> byName = new HashMap<>();

    void survey(XmlElement element) {
        if (KINDS.contains(element.name())) {
            byName.put(element.attribute("name"), element);
        }
    }

    /** Empty if the format sets none for the cell's value. */
    String colourOf(XmlElement cell, String name) {
        XmlElement format = named(name);
        if (cell.attribute("value-type").equals("string")) {
            return format.is("text-style") ? colourIn(format) : "";
        }
        // A date or a time has no such value. It counts as the positive number that it nearly always is.
        double value = NumberUtils.toDouble(cell.attribute("value"), 1);
        return format.children()
                .filter(map -> FormatCondition.in(map.attribute("condition"))
                        .filter(condition -> condition.test(value))
                        .isPresent())
                .findFirst()
                .map(map -> colourIn(named(map.attribute("apply-style-name"))))
                .orElseGet(() -> format.is("text-style") ? "" : colourIn(format));
    }

    private XmlElement named(String format) {
        return byName.getOrDefault(format, XmlElement.none());
    }

    private static String colourIn(XmlElement format) {
        return format.child("text-properties").attribute("color");
    }
}
