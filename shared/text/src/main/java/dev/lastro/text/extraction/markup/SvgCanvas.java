package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.NUMBER;
import static dev.lastro.text.extraction.markup.SvgStyle.number;
import static dev.lastro.text.extraction.markup.SvgStyle.own;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** The part of a drawing's plane that its page can show. */
final class SvgCanvas {

    private static final Pattern STEP = Pattern.compile("(?<![a-zA-Z])([a-zA-Z]++)\\s*+\\(([^()]*+)\\)");
    private static final Pattern PIXELS = Pattern.compile("[\\d.]++(?:px)?");
    private static final int MATRIX_VALUES = 6;

    /** A drawing whose size is left to its page is taken to be no larger. */
    private static final double LARGEST_SIDE = 100_000;

    /** A page's style can stretch a drawing, move its parts or let them overflow it, by about a screen's width. */
    private static final double MARGIN = 2_000;

    private final Element drawing;
    private final Rectangle2D shown;

    SvgCanvas(Element drawing) {
        this.drawing = drawing;
        double[] given = numbersIn(drawing.attr("viewBox"));
        double[] box = given.length == 4 ? given : new double[] {0, 0, side("width"), side("height")};
        // A view box of another shape than its place on the page is shown with what lies beside it.
        double margin = given.length == 4 ? MARGIN + Math.max(box[2], box[3]) : MARGIN;
        this.shown = new Rectangle2D.Double(box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin);
    }

    /** True unless every part of the label starts far off. A drawing within this one counts as a whole. */
    boolean mayShow(Element label) {
        Element placed = SvgStyle.outwardsFrom(label)
                .takeWhile(outer -> !outer.equals(drawing))
                .filter(outer -> outer.nameIs("svg"))
                .reduce(label, (inner, outer) -> outer);
        if (!placed.nameIs("text")) {
            return mayShow(placed, placed);
        }
        return label.is(":has(textPath)")
                || label.stream().filter(part -> !part.ownText().isEmpty()).anyMatch(part -> mayShow(part, label));
    }

    private boolean mayShow(Element part, Element label) {
        Point2D start = new Point2D.Double(coordinate(part, "x"), coordinate(part, "y"));
        transformOf(label).transform(start, start);
        return Double.isNaN(start.getX() + start.getY()) || shown.contains(start);
    }

    private AffineTransform transformOf(Element label) {
        AffineTransform whole = new AffineTransform();
        List<Element> groups = SvgStyle.outwardsFrom(label)
                .takeWhile(group -> !group.equals(drawing))
                .toList();
        for (Element group : groups.reversed()) {
            STEP.matcher(own(group, "transform")).results().forEach(step -> whole.concatenate(transformOf(step)));
            if (group.nameIs("use")) {
                whole.translate(coordinate(group, "x"), coordinate(group, "y"));
            }
        }
        return whole;
    }

    /** One that is not known leaves no position. */
    private static AffineTransform transformOf(MatchResult step) {
        double[] given = numbersIn(step.group(2));
        double[] values = Arrays.copyOf(given, MATRIX_VALUES);
        return switch (step.group(1)) {
            case "translate" -> AffineTransform.getTranslateInstance(values[0], values[1]);
            case "scale" -> AffineTransform.getScaleInstance(values[0], given.length > 1 ? values[1] : values[0]);
            case "rotate" -> AffineTransform.getRotateInstance(Math.toRadians(values[0]), values[1], values[2]);
            case "matrix" -> new AffineTransform(values);
            default -> AffineTransform.getTranslateInstance(Double.NaN, Double.NaN);
        };
    }

    private static double coordinate(Element part, String axis) {
        return SvgStyle.outwardsFrom(part)
                .takeWhile(element -> element.equals(part) || element.is("text, text *"))
                .filter(element -> element.hasAttr(axis))
                .findFirst()
                .map(element -> element.attr(axis).endsWith("%") ? Double.NaN : number(element.attr(axis)))
                .orElse(0.0);
    }

    private double side(String name) {
        String length = own(drawing, name);
        return PIXELS.matcher(length).matches() ? number(length) : LARGEST_SIDE;
    }

    private static double[] numbersIn(String list) {
        return NUMBER.matcher(list)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }
}
