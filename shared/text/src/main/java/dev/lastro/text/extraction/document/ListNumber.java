package dev.lastro.text.extraction.document;

import java.util.Locale;

/** How a list counts its items. */
public enum ListNumber {
    DECIMAL,
    LOWER_LETTER,
    UPPER_LETTER,
    LOWER_ROMAN,
    UPPER_ROMAN;

    private static final int LETTERS = 26;
    private static final int LARGEST_ROMAN = 3_999;
    private static final int[] ROMAN_VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    private static final String[] ROMAN_SIGNS = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};

    /** By the name that HTML, OpenDocument or Word has for it. */
    public static ListNumber named(String name) {
        return switch (name) {
            case "a", "lowerLetter" -> LOWER_LETTER;
            case "A", "upperLetter" -> UPPER_LETTER;
            case "i", "lowerRoman" -> LOWER_ROMAN;
            case "I", "upperRoman" -> UPPER_ROMAN;
            default -> DECIMAL;
        };
    }

    public String format(int number) {
        return switch (number < 1 || number > LARGEST_ROMAN ? DECIMAL : this) {
            case DECIMAL -> Integer.toString(number);
            case UPPER_LETTER ->
                Character.toString('A' + (number - 1) % LETTERS).repeat((number - 1) / LETTERS + 1);
            case LOWER_LETTER -> UPPER_LETTER.format(number).toLowerCase(Locale.ROOT);
            case UPPER_ROMAN -> roman(number);
            case LOWER_ROMAN -> roman(number).toLowerCase(Locale.ROOT);
        };
    }

    private static String roman(int number) {
        StringBuilder roman = new StringBuilder();
        int rest = number;
        for (int i = 0; i < ROMAN_VALUES.length; i++) {
            roman.append(ROMAN_SIGNS[i].repeat(rest / ROMAN_VALUES[i]));
            rest %= ROMAN_VALUES[i];
        }
        return roman.toString();
    }
}
