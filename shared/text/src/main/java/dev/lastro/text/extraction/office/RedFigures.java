package dev.lastro.text.extraction.office;

import java.util.regex.Pattern;

/** Negative numbers that a format marks only by a colour, which the stored text cannot show. */
final class RedFigures {

    private static final Pattern UNSIGNED = Pattern.compile("(?=.*[1-9])[^-−–(△▲]*");

    private RedFigures() {}

    static String signed(double value, String shown) {
        return value < 0 && UNSIGNED.matcher(shown).matches() ? "-" + shown.strip() : shown;
    }
}
