package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
    private final OpenDocumentConditions conditions = new OpenDocumentConditions();

    /** The cell that is being read, and those of any tables around its own. */
    private final Map<XmlElement, OpenDocumentCell> openCells = new HashMap<>();

    private boolean coversEveryPage;

    OpenDocumentBackdrops(OpenDocumentStyles styles) {
        this.styles = styles;
    }

    /** To be given every element of the file before its text is read. */
    void survey(XmlElement element) {
        coversEveryPage |= coloursPages(element) || liesBehindText(element);
        conditions.survey(element);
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

    void within(OpenDocumentCell cell, Runnable readItsText) {
        openCells.put(cell.element(), cell);
        readItsText.run();
        openCells.remove(cell.element());
    }

    /** Of the text that stands directly in a paragraph or a span. */
    boolean isWhiteOnWhite(XmlElement inline) {
        return !coversEveryPage
                && isWhite(inline)
                && Stream.iterate(inline, XmlElement::exists, XmlElement::parent)
                        .noneMatch(this::mayShowWhite);
    }

    private boolean isWhite(XmlElement element) {
        String style = styleOf(element);
        OpenDocumentCell cell = openCells.get(element);
        String ofItsFormat = cell == null ? "" : styles.formatColourOf(cell);
        if (ofItsFormat.isEmpty()
                && styles.property(style, "use-window-font-color").equals("true")) {
            return false;
        }
        String colour = ofItsFormat.isEmpty() ? styles.property(style, "color") : ofItsFormat;
        if (!colour.isEmpty()) {
            return colour.equalsIgnoreCase(WHITE);
        }
        return (element.is("span") || element.parent().is("table-cell")) && isWhite(element.parent());
    }

    private boolean mayShowWhite(XmlElement outer) {
        if (outer.is("page")) {
            return outer.children().anyMatch(this::isPainted);
        }
        OpenDocumentCell cell = openCells.get(outer);
        if (cell != null && (conditions.covers(cell) || cell.runsOntoAFill(this::isFill))) {
            return true;
        }
        boolean liesOnASlide = outer.parent().is("page");
        return isFill(styleOf(outer))
                || (SHAPES.contains(outer.name()) && !liesOnASlide)
                || Stream.of("text-outline", "text-shadow", "font-relief")
                        .anyMatch(effect -> !NONE.contains(styles.property(styleOf(outer), effect)));
    }

    private String styleOf(XmlElement element) {
        OpenDocumentCell cell = openCells.get(element);
        return cell == null ? element.attribute("style-name") : cell.style();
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
