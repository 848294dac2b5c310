package dev.lastro.text.extraction.markup;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;

/** The properties of a part of an SVG drawing, as its attributes and its own style set them. */
final class SvgStyle {

    static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");

    private static final Pattern SIZE_IN_FONT = Pattern.compile("(?<![\\d.])[\\d.]++(?:px|pt|em|%)");
    private static final double USUAL_FONT_SIZE = 16;

    private SvgStyle() {}

    /** Empty if it sets none. Its style overrules the attribute of that name. */
    static String own(Element part, String property) {
        return Stream.of(part.attr("style").split(";"))
                .filter(declaration ->
                        StringUtils.substringBefore(declaration, ':').strip().equals(property))
                .map(declaration -> StringUtils.substringAfter(declaration, ':').strip())
                .reduce(part.attr(property), (earlier, later) -> later);
    }

    static String inherited(Element part, String property) {
        return outwardsFrom(part)
                .map(element -> own(element, property))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The part, and what it lies in up to the outermost drawing. */
    static Stream<Element> outwardsFrom(Element part) {
        return Stream.concat(Stream.of(part), part.parents().stream().takeWhile(outer -> outer.closest("svg") != null));
    }

    /** The number that a value starts with, whatever its unit. NaN if it has none. */
    static double number(String value) {
        Matcher number = NUMBER.matcher(value.strip());
        return number.lookingAt() ? Double.parseDouble(number.group()) : Double.NaN;
    }

    /** NaN if it has none, which equals no other. */
    static double x(Element part) {
        return number(part.attr("x"));
    }

    static double y(Element part) {
        return number(part.attr("y"));
    }

    /** 1 if it is raised, -1 if it is lowered, or 0. */
    static double baselineShift(Element part) {
        String shift = own(part, "baseline-shift");
        if (shift.equals("super") || number(shift) > 0) {
            return 1;
        }
        return shift.equals("sub") || number(shift) < 0 ? -1 : 0;
    }

    static double fontSize(Element part) {
        double scale = 1;
        for (Element element : outwardsFrom(part).toList()) {
            Matcher inFont = SIZE_IN_FONT.matcher(own(element, "font"));
            String size = inFont.find() ? inFont.group() : own(element, "font-size");
            double number = number(size);
            if (size.endsWith("%")) {
                scale *= number / 100;
            } else if (size.endsWith("em")) {
                scale *= number;
            } else if (!Double.isNaN(number)) {
                return scale * number;
            }
        }
        return scale * USUAL_FONT_SIZE;
    }
}
