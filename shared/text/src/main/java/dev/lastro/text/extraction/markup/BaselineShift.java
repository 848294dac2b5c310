package dev.lastro.text.extraction.markup;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which CSS makes an exponent or a subscript. */
final class BaselineShift {

    private static final Pattern ALIGNED = Pattern.compile("vertical-align\\s*:\\s*(super|sub)");

    /** LibreOffice's books, and the usual resets of style, move a smaller text off its baseline. */
    private static final Pattern MOVED =
            Pattern.compile("(?<![\\w-])(top|bottom|vertical-align)\\s*:\\s*(-?0?\\.\\d+)em");

    /** In font sizes. The name of a key, or a badge, is raised by less to centre it. */
    private static final double LEAST_RISE = 0.25;

    private static final double LEAST_DROP = 0.08;

    private static final Pattern SMALLER = Pattern.compile("font-size\\s*:\\s*(?:0?\\.[5-8]\\d*em|[5-8]\\d[.\\d]*%)");
    private static final Pattern RELATIVE = Pattern.compile("position\\s*:\\s*relative");

    private BaselineShift() {}

    /** The declaration that raises a text, or lowers it. */
    static String declaring(boolean raised) {
        return "vertical-align:" + (raised ? "super" : "sub");
    }

    /** 1 if these declarations raise a text, -1 if they lower it, or 0. */
    static int of(String style) {
        Matcher aligned = ALIGNED.matcher(style);
        if (aligned.find()) {
            return aligned.group(1).equals("super") ? 1 : -1;
        }
        Matcher moved = MOVED.matcher(style);
        if (!moved.find()
                || !SMALLER.matcher(style).find()
                || !(moved.group(1).equals("vertical-align")
                        || RELATIVE.matcher(style).find())) {
            return 0;
        }
        double rise = Double.parseDouble(moved.group(2)) * (moved.group(1).equals("top") ? -1 : 1);
        if (rise >= LEAST_RISE) {
            return 1;
        }
        return -rise >= LEAST_DROP ? -1 : 0;
    }
}
