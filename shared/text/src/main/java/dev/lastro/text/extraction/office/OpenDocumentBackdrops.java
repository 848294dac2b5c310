package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Finds white text on the bare page, sheet or slide of an OpenDocument file. */
final class OpenDocumentBackdrops {

    private static final String WHITE = "#ffffff";
    private static final Set<String> NO_COLOUR = Set.of("", "transparent", WHITE);
    private static final Set<String> NONE = Set.of("", "none", "false");
    private static final Set<String> PAGES = Set.of("page-layout-properties", "drawing-page-properties");
    private static final Set<String> SHAPES =
            Set.of("frame custom-shape rect ellipse circle polygon regular-polygon path caption g".split(" "));
    private static final Set<String> LINES = Set.of("line", "polyline", "connector");
    private static final Set<String> PICTURES = Set.of("image", "object", "object-ole", "table");

    private final OpenDocumentStyles styles;
    private final Set<String> colouringFormats = new HashSet<>();
    private boolean coversEveryPage;
    private BooleanSupplier cellRunsOntoAFill = () -> false;

    OpenDocumentBackdrops(OpenDocumentStyles styles) {
        this.styles = styles;
    }

    /** To be given every element of the file before its text is read. */
    void survey(XmlElement element) {
        coversEveryPage |= coloursPages(element) || liesBehindText(element) || element.is("conditional-format");
        if (element.parent().name().endsWith("-style") && setsColour(element)) {
            colouringFormats.add(element.parent().attribute("name"));
        }
    }

    /** Of a part of a number format. The formats that it chooses among by the value are saved before it. */
    private boolean setsColour(XmlElement part) {
        return !NO_COLOUR.contains(part.attribute("color").toLowerCase(Locale.ROOT))
                || (part.is("map") && colouringFormats.contains(part.attribute("apply-style-name")));
    }

    private static boolean coloursPages(XmlElement element) {
        return (PAGES.contains(element.name()) && isFilled(element))
                || (element.is("binary-data") && element.parent().is("background-image"));
    }

    /** A style that is not automatic, such as that for watermarks, may be unused. */
    private static boolean liesBehindText(XmlElement element) {
        if (element.parent().is("master-page")) {
            boolean isPlaceholder = !element.attribute("class").isEmpty();
            return SHAPES.contains(element.name()) && !isPlaceholder;
        }
        return element.attribute("table-background").equals("true")
                || (element.attribute("run-through").equals("background")
                        && element.parent().parent().is("automatic-styles"));
    }

    /** To be called before a cell's text is read. */
    void enterCell(XmlElement cell, OpenDocumentRow row, int column) {
        cell.setAttribute("style-name", row.styleAt(column));
        cellRunsOntoAFill = () -> cell.attribute("value-type").equals("string")
                && new Overflow(row::isEmptyAt, near -> isFill(row.styleAt(near))).reachesAFill(column, cell.text());
    }

    /** Of the text that stands directly in a paragraph or a span. */
    boolean isWhiteOnWhite(XmlElement inline) {
        return !coversEveryPage
                && isWhite(inline)
                && Stream.iterate(inline, XmlElement::exists, XmlElement::parent)
                        .noneMatch(this::mayShowWhite);
    }

    private boolean isWhite(XmlElement element) {
        String colour = styles.property(element, "color");
        if (styles.property(element, "use-window-font-color").equals("true")) {
            return false;
        }
        if (!colour.isEmpty()) {
            return colour.equalsIgnoreCase(WHITE);
        }
        return (element.is("span") || element.parent().is("table-cell")) && isWhite(element.parent());
    }

    private boolean mayShowWhite(XmlElement outer) {
        if (outer.is("page")) {
            return outer.children().anyMatch(this::isPainted);
        }
        if (outer.is("table-cell") && showsWhite(outer)) {
            return true;
        }
        boolean liesOnASlide = outer.parent().is("page");
        return isFill(outer.attribute("style-name"))
                || (SHAPES.contains(outer.name()) && !liesOnASlide)
                || Stream.of("text-outline", "text-shadow", "font-relief")
                        .anyMatch(effect -> !NONE.contains(styles.property(outer, effect)));
    }

    private boolean showsWhite(XmlElement cell) {
        return styles.numberFormatOf(cell).filter(colouringFormats::contains).isPresent()
                || cellRunsOntoAFill.getAsBoolean();
    }

    /** A shape on a slide has a fill unless its style says otherwise, and a line may be thick enough to write on. */
    private boolean isPainted(XmlElement shape) {
        if (LINES.contains(shape.name())) {
            return true;
        }
        if (shape.is("a")) {
            return shape.children().anyMatch(this::isPainted);
        }
        return SHAPES.contains(shape.name())
                && (!styles.property(shape, "fill").equals("none")
                        || shape.children().anyMatch(part -> PICTURES.contains(part.name())));
    }

    /** A shape's own lack of a fill overrules the style that it builds on. */
    private boolean isFill(String style) {
        return styles.propertiesOf(style)
                .takeWhile(properties -> !(properties.is("graphic-properties")
                        && properties.attribute("fill").equals("none")))
                .anyMatch(properties -> properties.is("map") || isFilled(properties));
    }

    private static boolean isFilled(XmlElement properties) {
        String fill = properties.attribute("fill");
        boolean isWhite =
                fill.equals("solid") && properties.attribute("fill-color").equalsIgnoreCase(WHITE);
        return !NO_COLOUR.contains(properties.attribute("background-color").toLowerCase(Locale.ROOT))
                || !(NONE.contains(fill) || isWhite)
                || !properties.child("background-image").attribute("href").isEmpty();
    }
}
