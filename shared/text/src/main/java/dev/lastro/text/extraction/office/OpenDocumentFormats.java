package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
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
    String colourOf(XmlElement cell, String format) {
        if (cell.attribute("value-type").equals("string")) {
            return named(format).is("text-style") ? colourIn(named(format)) : "";
        }
        return colourIn(sectionFor(valueOf(cell), format));
    }

    boolean isSignedByColour(XmlElement cell, String format) {
        double value = valueOf(cell);
        if (value >= 0) {
            return false;
        }
        XmlElement negative = sectionFor(value, format);
        XmlElement positive = sectionFor(-value, format);
        // A section that takes both shows the sign itself.
        return !negative.equals(positive)
                && !colourIn(negative).isEmpty()
                && RedFigures.looksPositive(wordsOf(negative), wordsOf(positive));
    }

    /** A format names the others that it leaves some values to. */
    private XmlElement sectionFor(double value, String name) {
        XmlElement format = named(name);
        return format.children()
                .filter(map -> FormatCondition.in(map.attribute("condition"))
                        .filter(condition -> condition.test(value))
                        .isPresent())
                .findFirst()
                .map(map -> named(map.attribute("apply-style-name")))
                .orElse(format.is("text-style") ? XmlElement.none() : format);
    }

    /** A date or a time has none. It counts as the positive number that it nearly always is. */
    private static double valueOf(XmlElement cell) {
        return NumberUtils.toDouble(cell.attribute("value"), 1);
    }

    private static String wordsOf(XmlElement section) {
        return StringUtils.deleteWhitespace(section.text());
    }

    private XmlElement named(String format) {
        return byName.getOrDefault(format, XmlElement.none());
    }

    private static String colourIn(XmlElement format) {
        return format.child("text-properties").attribute("color");
    }
}
