package dev.lastro.text.extraction.markup;

import org.jsoup.nodes.Element;

/** A part of a drawing's label, and its height over the baseline in font sizes. */
record SvgRun(Element part, double height) {

    static final double LEAST_SHIFT = 0.1;

    private static final double HIGHEST_SHIFT = 1.5;
    private static final double LOWEST_SHIFT = -0.7;

    static boolean isWithinALine(double height) {
        return height > LOWEST_SHIFT && height < HIGHEST_SHIFT;
    }

    boolean isScript() {
        return Math.abs(height) > LEAST_SHIFT;
    }

    void markAsScript() {
        part.attr("style", part.attr("style") + ";" + BaselineShift.declaring(height > 0));
    }
}
