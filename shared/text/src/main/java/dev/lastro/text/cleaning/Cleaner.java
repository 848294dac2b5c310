package dev.lastro.text.cleaning;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Gives a text one spelling, free of the characters that PostgreSQL, JSON or a terminal would choke on. */
public final class Cleaner {
    private static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final int NEXT_LINE = 0x85;
    private static final int FIRST_MARK = 0x300;

    /** An invisible mark across which the marks around it are not reordered. */
    private static final String GRAPHEME_JOINER = "\u034F";

    /** Thirty marks in a row with more to come, the limit of Unicode's stream-safe text format. */
    private static final Pattern LONG_RUN_OF_MARKS =
            Pattern.compile("[\\p{M}&&[^\\u034F]]{30}(?=[\\p{M}&&[^\\u034F]])");

    private Cleaner() {}

    /**
     * Returns the text in NFC, with LF line ends and no byte order mark. Control characters and lone surrogates become
     * spaces, so the words around them stay apart; tab, newline and form feed (a page break) are kept. Cleaning a
     * cleaned text changes nothing.
     */
    public static String clean(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        text.replace("\r\n", "\n")
                .codePoints()
                .filter(character -> character != BYTE_ORDER_MARK)
                .map(Cleaner::replacement)
                .forEach(kept::appendCodePoint);
        // Normalising takes quadratic time in the length of a run of marks, and can itself lengthen a run.
        return breakRunsOfMarks(Normalizer.normalize(breakRunsOfMarks(kept), Normalizer.Form.NFC));
    }

    private static int replacement(int character) {
        return switch (character) {
            case '\t', '\n', '\f' -> character;
            case '\r', NEXT_LINE -> '\n';
            default -> isUnusable(character) ? ' ' : character;
        };
    }

    private static boolean isUnusable(int character) {
        return Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE;
    }

    private static String breakRunsOfMarks(CharSequence text) {
        if (text.chars().allMatch(unit -> unit < FIRST_MARK)) {
            return text.toString();
        }
        return LONG_RUN_OF_MARKS.matcher(text).replaceAll("$0" + GRAPHEME_JOINER);
    }
}
