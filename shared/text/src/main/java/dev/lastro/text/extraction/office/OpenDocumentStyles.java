package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.markup.XmlElement;
import java.util.Set;
import java.util.stream.Stream;

/** What an OpenDocument file's styles say of visibility, raised text and the numbers of lists. */
final class OpenDocumentStyles {

    private final StyleSheet byName = new StyleSheet(style -> style.attribute("parent-style-name"));
    private final OpenDocumentFormats formats = new OpenDocumentFormats();

    /** Takes the element if it is a style. */
    boolean add(XmlElement element) {
        formats.survey(element);
        boolean isStyle = element.is("style") || element.is("list-style");
        if (isStyle) {
            byName.add(element.attribute("name"), element);
        }
        return isStyle;
    }

    boolean isHidden(XmlElement element) {
        return Set.of("none", "false").contains(property(element, "display"))
                || property(element, "visibility").equals("hidden")
                || (element.is("section") && element.attribute("display").equals("none"))
                || Set.of("collapse", "filter").contains(element.attribute("visibility"));
    }

    boolean isTitle(XmlElement paragraph) {
        return byName.chain(paragraph.attribute("style-name"))
                .anyMatch(style -> style.attribute("name").equals("Title"));
    }

    InlineText.Style styleOf(XmlElement element, InlineText.Style outer) {
        String position = property(element, "text-position");
        InlineText.Style own = InlineText.Style.of(
                position.matches("(?:super|[1-9]).*"),
                position.matches("(?:sub|-).*"),
                property(element, "text-line-through-style").equals("solid"));
        return own == InlineText.Style.PLAIN ? outer : own;
    }

    /** Empty if its number format gives its value none. */
    String formatColourOf(OpenDocumentCell cell) {
        return formats.colourOf(cell.element(), formatOf(cell));
    }

    boolean isSignedByColour(OpenDocumentCell cell) {
        return formats.isSignedByColour(cell.element(), formatOf(cell));
    }

    private String formatOf(OpenDocumentCell cell) {
        return byName.chain(cell.style())
                .map(style -> style.attribute("data-style-name"))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The depth counts from 0. */
    XmlElement listLevel(String listStyle, int depth) {
        return byName.get(listStyle)
                .children()
                .filter(level -> level.number("level", 0) == depth + 1)
                .findFirst()
                .orElseGet(XmlElement::none);
    }

    String property(XmlElement element, String name) {
        return property(element.attribute("style-name"), name);
    }

    /** Empty if neither the style nor those that it builds on set it. */
    String property(String style, String name) {
        return propertiesOf(style)
                .map(properties -> properties.attribute(name))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The groups of properties of a style, and then of those that it builds on. */
    Stream<XmlElement> propertiesOf(String style) {
        return byName.chain(style).flatMap(XmlElement::children);
    }
}
