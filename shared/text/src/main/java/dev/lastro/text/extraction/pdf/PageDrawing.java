package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.layout.Box;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.util.Matrix;

/** Follows the operators that draw lines, areas and pictures. Places are counted from the corner of the visible page. */
final class PageDrawing {

    /** A filled rectangle that is no thicker is a line. */
    private static final double THIN = 3;

    private static final double STRAIGHT = 1;

    private static final double BACKGROUND_SHARE = 0.9;

    /** Bounds the work on a map or a chart. */
    private static final int MAX_SHAPES = 20_000;

    private final PDRectangle visible;
    private final List<Box> rules = new ArrayList<>();
    private final List<Box> shades = new ArrayList<>();

    /** All that is painted in some colour, on which white letters would show. */
    private final List<Box> painted = new ArrayList<>();

    private final List<List<Point2D>> path = new ArrayList<>();
    private final List<Box> straightParts = new ArrayList<>();
    private double pictureArea;
    private boolean hasFigure;
    private int curves;

    PageDrawing(PDRectangle visible) {
        this.visible = visible;
    }

    Box page() {
        return new Box(0, 0, visible.getWidth(), visible.getHeight());
    }

    void follow(String operator, List<COSBase> operands, Matrix space, boolean fillsWhite) {
        switch (operator) {
            case "m" -> moveTo(point(number(operands, 0), number(operands, 1), space));
            case "l" -> lineTo(point(number(operands, 0), number(operands, 1), space));
            case "c", "v", "y" ->
                curveTo(point(number(operands, operands.size() - 2), number(operands, operands.size() - 1), space));
            case "re" -> addRectangle(operands, space);
            case "h" -> close();
            case "S", "s", "B", "B*", "b", "b*" -> {
                if (!operator.equalsIgnoreCase("s")) {
                    fill(fillsWhite);
                }
                if (Character.isLowerCase(operator.charAt(0))) {
                    close();
                }
                straightParts.forEach(part -> keep(rules, part));
                endPath();
            }
            case "f", "F", "f*" -> {
                fill(fillsWhite);
                endPath();
            }
            case "n" -> endPath();
            case "sh" -> keep(painted, page());
            default -> {}
        }
    }

    /** The path so far, if it is one upright rectangle that is thicker than a line. */
    Optional<Box> rectangle() {
        return path.size() == 1 && straightParts.size() >= 4 && path.getFirst().size() <= 6
                ? Optional.of(bounds(path.getFirst())).filter(box -> Math.min(box.width(), box.height()) > THIN)
                : Optional.empty();
    }

    void addPicture(Matrix space) {
        Box picture = bounds(List.of(point(0, 0, space), point(1, 1, space)));
        keep(painted, picture);
        pictureArea += picture.width() * picture.height();
        hasFigure |= Pictures.mayHoldText(picture.width(), picture.height())
                && picture.width() * picture.height() < BACKGROUND_SHARE * page().width() * page().height();
    }

    /** The share of the page that pictures cover. */
    double pictureShare() {
        return pictureArea / (page().width() * page().height());
    }

    /** Whether it has a picture that may hold text, and is not the page's background. */
    boolean hasFigure() {
        return hasFigure;
    }

    /** Letters that were turned into outlines are many curves. */
    int curves() {
        return curves;
    }

    boolean isPaintedAt(double x, double y) {
        return painted.size() == MAX_SHAPES || painted.stream().anyMatch(area -> area.contains(x, y));
    }

    List<Box> rules() {
        return rules;
    }

    List<Box> shades() {
        return shades;
    }

    private void addRectangle(List<COSBase> operands, Matrix space) {
        float x = number(operands, 0);
        float y = number(operands, 1);
        moveTo(point(x, y, space));
        lineTo(point(x + number(operands, 2), y, space));
        lineTo(point(x + number(operands, 2), y + number(operands, 3), space));
        lineTo(point(x, y + number(operands, 3), space));
        close();
    }

    private void moveTo(Point2D point) {
        path.add(new ArrayList<>(List.of(point)));
    }

    private void lineTo(Point2D point) {
        if (!path.isEmpty()) {
            Box line = bounds(List.of(path.getLast().getLast(), point));
            if (Math.min(line.width(), line.height()) < STRAIGHT) {
                straightParts.add(thinned(line));
            }
            path.getLast().add(point);
        }
    }

    private void curveTo(Point2D point) {
        curves++;
        if (!path.isEmpty()) {
            path.getLast().add(point);
        }
    }

    private void close() {
        if (!path.isEmpty()) {
            lineTo(path.getLast().getFirst());
        }
    }

    private void fill(boolean white) {
        for (List<Point2D> outline : path) {
            Box area = bounds(outline);
            if (Math.min(area.width(), area.height()) <= THIN) {
                keep(rules, thinned(area));
            } else if (!white) {
                keep(painted, area);
                // Word shades a cell, and then each line in it again.
                boolean isWithinTheLast =
                        !shades.isEmpty() && shades.getLast().union(area).equals(shades.getLast());
                if (outline.size() <= 6 && !isWithinTheLast) {
                    keep(shades, area);
                }
            }
        }
    }

    private void endPath() {
        path.clear();
        straightParts.clear();
    }

    private Point2D point(float x, float y, Matrix space) {
        Point2D point = space.transformPoint(x, y);
        return new Point2D.Double(point.getX() - visible.getLowerLeftX(), point.getY() - visible.getLowerLeftY());
    }

    private static void keep(List<Box> shapes, Box shape) {
        if (shapes.size() < MAX_SHAPES) {
            shapes.add(shape);
        }
    }

    private static Box thinned(Box box) {
        double x = box.left() + box.width() / 2;
        double y = box.top() + box.height() / 2;
        return box.width() > box.height()
                ? new Box(box.left(), y, box.right(), y)
                : new Box(x, box.top(), x, box.bottom());
    }

    private static Box bounds(List<Point2D> points) {
        return points.stream()
                .map(point -> new Box(point.getX(), point.getY(), point.getX(), point.getY()))
                .reduce(Box::union)
                .orElseThrow();
    }

    private static float number(List<COSBase> operands, int index) {
        return index >= 0 && index < operands.size() && operands.get(index) instanceof COSNumber number
                ? number.floatValue()
                : 0;
    }
}
