package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** What an OpenDocument file's page styles say: the size of a slide, and the headers and footers. */
final class OpenDocumentPages {

    private static final Map<String, Double> POINTS_A_UNIT = Map.of("in", 72.0, "cm", 28.35, "mm", 2.835);

    /** Covers the page of every layout, that of the notes too. */
    private final Rectangle2D largest = new Rectangle2D.Double();

    private final Set<String> mastersInUse = new HashSet<>(Set.of("Standard"));
    private final List<XmlElement> masters = new ArrayList<>();

    static double points(XmlElement element, String attribute) {
        String length = element.attribute(attribute);
        return NumberUtils.toDouble(StringUtils.substring(length, 0, -2))
                * POINTS_A_UNIT.getOrDefault(StringUtils.right(length, 2), 1.0);
    }

    /** To be given every element of the file before its text is read. */
    void survey(XmlElement element) {
        switch (element.name()) {
            case "page-layout-properties" -> largest.add(points(element, "page-width"), points(element, "page-height"));
            case "style" -> mastersInUse.add(element.attribute("master-page-name"));
            case "master-page" -> mastersInUse.add(element.attribute("next-style-name"));
            default -> {}
        }
    }

    void addMaster(XmlElement master) {
        masters.add(master);
    }

    Stream<XmlElement> headersAndFooters() {
        return masters.stream()
                .filter(master -> mastersInUse.contains(master.attribute("name")))
                .flatMap(XmlElement::children)
                .filter(part -> part.name().startsWith("header") || part.name().startsWith("footer"))
                .filter(part -> !part.attribute("display").equals("false"));
    }

    boolean liesBesideItsSlide(XmlElement shape) {
        Rectangle2D place = new Rectangle2D.Double(
                points(shape, "x"), points(shape, "y"), points(shape, "width"), points(shape, "height"));
        return !largest.isEmpty()
                && !place.isEmpty()
                && shape.attribute("transform").isEmpty()
                && !place.intersects(largest);
    }
}
