package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.NUMBER;
import static dev.lastro.text.extraction.markup.SvgStyle.fontSize;
import static dev.lastro.text.extraction.markup.SvgStyle.number;
import static dev.lastro.text.extraction.markup.SvgStyle.own;

import java.awt.geom.AffineTransform;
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

    /** A label that a page's style lets overflow its drawing lies this near. */
    private static final double OVERFLOW = 500;

    private final Element drawing;
    private final Rectangle2D shown;

    SvgCanvas(Element drawing) {
        this.drawing = drawing;
        double[] box = numbersIn(drawing.attr("viewBox"));
        // A view box of another shape than its place on the page is shown with what lies beside it.
        this.shown = box.length == 4
                ? around(new Rectangle2D.Double(box[0], box[1], box[2], box[3]), Math.max(box[2], box[3]))
                : around(new Rectangle2D.Double(0, 0, side("width"), side("height")), OVERFLOW);
    }

    /** True unless every part of the label lies far off. One in a drawing within this one has been judged there. */
    boolean mayShow(Element label) {
        return !drawing.equals(label.closest("svg"))
                || label.is("foreignObject, :has(textPath)")
                || label.select("*").stream()
                        .filter(part -> !part.ownText().isEmpty())
                        .anyMatch(part -> reaches(part, label));
    }

    private boolean reaches(Element part, Element label) {
        Rectangle2D start = new Rectangle2D.Double(coordinate(part, "x"), coordinate(part, "y"), 0, 0);
        // Whichever end it is anchored by, and however wide its letters are.
        Rectangle2D reach = around(start, fontSize(part) * label.text().length());
        Rectangle2D placed = transformOf(label).createTransformedShape(reach).getBounds2D();
        return Double.isNaN(placed.getCenterX()) || placed.isEmpty() || placed.intersects(shown);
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

    private static Rectangle2D around(Rectangle2D box, double margin) {
        return new Rectangle2D.Double(
                box.getX() - margin, box.getY() - margin, box.getWidth() + 2 * margin, box.getHeight() + 2 * margin);
    }

    private static double[] numbersIn(String list) {
        return NUMBER.matcher(list)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }
}
