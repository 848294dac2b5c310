package dev.lastro.text.extraction.office;

import java.util.regex.Pattern;

/** Negative numbers that a format marks only by a colour, which the stored text cannot show. */
final class RedFigures {

    private static final Pattern DIGITS_AND_SPACES = Pattern.compile("[\\d.,\\h]");
    private static final Pattern NOT_ZERO = Pattern.compile("[1-9]");

    private RedFigures() {}

    /** Whether the first has no sign, bracket or word that the second lacks. Both are a format's output, or its own words. */
    static boolean looksPositive(String negative, String positive) {
        return marksIn(positive).contains(marksIn(negative));
    }

    /** What is rounded to zero gets no sign. */
    static String signed(String shown) {
        return NOT_ZERO.matcher(shown).find() ? "-" + shown.strip() : shown;
    }

    private static String marksIn(String shown) {
        return DIGITS_AND_SPACES.matcher(shown).replaceAll("");
    }
}
