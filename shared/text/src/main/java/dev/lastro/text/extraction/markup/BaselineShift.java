package dev.lastro.text.extraction.markup;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which CSS makes an exponent or a subscript. */
final class BaselineShift {

    private static final Pattern ALIGNED = Pattern.compile("vertical-align\\s*:\\s*(super|sub)");

    /** LibreOffice's books, and the usual resets of style, move a smaller text off its baseline. */
    private static final Pattern MOVED =
            Pattern.compile("(?<![\\w-])(top|bottom|vertical-align)\\s*:\\s*(-?)0?\\.\\d*[1-9]\\d*em");

    private static final Pattern SMALLER = Pattern.compile("font-size\\s*:\\s*(?:0?\\.[5-8]\\d*em|[5-8]\\d[.\\d]*%)");
    private static final Pattern RELATIVE = Pattern.compile("position\\s*:\\s*relative");

    private BaselineShift() {}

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
        boolean isNegative = !moved.group(2).isEmpty();
        return moved.group(1).equals("top") == isNegative ? 1 : -1;
    }
}
