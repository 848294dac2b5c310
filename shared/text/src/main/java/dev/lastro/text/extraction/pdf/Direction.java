package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.layout.Box;
import org.apache.pdfbox.util.Matrix;

/** Which way a line runs in a page's own space, in which y points up. Each maps that space to an upright one. */
enum Direction {
    EAST,
    NORTH,
    WEST,
    SOUTH;

    static Direction of(Matrix text) {
        double x = text.getScaleX();
        double y = text.getShearY();
        if (Math.abs(x) >= Math.abs(y)) {
            return x >= 0 ? EAST : WEST;
        }
        return y > 0 ? NORTH : SOUTH;
    }

    /** As a watermark runs. */
    static boolean isDiagonal(Matrix text) {
        double x = Math.abs(text.getScaleX());
        double y = Math.abs(text.getShearY());
        return Math.min(x, y) > Math.max(x, y) / 3;
    }

    double across(double x, double y) {
        return switch (this) {
            case EAST -> x;
            case NORTH -> y;
            case WEST -> -x;
            case SOUTH -> -y;
        };
    }

    double down(double x, double y, Box page) {
        return switch (this) {
            case EAST -> page.height() - y;
            case NORTH -> x;
            case WEST -> y;
            case SOUTH -> page.width() - x;
        };
    }

    Box upright(Box box, Box page) {
        return Box.between(
                across(box.left(), box.top()),
                down(box.left(), box.top(), page),
                across(box.right(), box.bottom()),
                down(box.right(), box.bottom(), page));
    }
}
