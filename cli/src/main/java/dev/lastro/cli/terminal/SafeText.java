package dev.lastro.cli.terminal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text harmless to a terminal by spelling out the characters that would move, colour or reorder it. */
public final class SafeText {

    /** Control characters, line separators, bidirectional overrides and isolates, and lone surrogates. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}]");

    private SafeText() {}

    /** The escapes are JSON's, so a line of JSON keeps its meaning. */
    public static String line(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        "\\u%04x".formatted((int) match.group().charAt(0))));
    }

    /** The text on one line, with single spaces, and cut to about this many characters. */
    public static String excerpt(String text, int length) {
        String flat = text.strip().replaceAll("\\s+", " ");
        boolean fits = flat.codePointCount(0, flat.length()) <= length;
        return line(fits ? flat : flat.substring(0, flat.offsetByCodePoints(0, length)) + "…");
    }
}
