package dev.lastro.text.chunking;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown heading, of level 1 to 6. */
record Heading(int level, String name) {
    /** Every passage below a heading carries a copy of its name. */
    private static final int LONGEST_NAME = 200;

    private static final Pattern OPENING_HASHES = Pattern.compile(" {0,3}(#{1,6})[ \\t]++(?=\\S)");
    private static final Pattern CLOSING_HASHES = Pattern.compile("[ \\t]#+$");
    private static final Pattern UNDERLINE = Pattern.compile("(={3,}+|-{3,}+)[ \\t]*+");

    /** Reads a line such as {@code ## Refunds}. */
    static Optional<Heading> hashed(String line) {
        Matcher hashes = OPENING_HASHES.matcher(line);
        if (!hashes.lookingAt()) {
            return Optional.empty();
        }
        String name =
                CLOSING_HASHES.matcher(shortened(line.substring(hashes.end()))).replaceFirst("");
        return Optional.of(new Heading(hashes.group(1).length(), name.strip()));
    }

    /** Reads a line with a row of equals signs or hyphens below it. */
    static Optional<Heading> underlined(String line, String lineBelow) {
        if (line.length() > LONGEST_NAME || !UNDERLINE.matcher(lineBelow).matches()) {
            return Optional.empty();
        }
        return Optional.of(new Heading(lineBelow.startsWith("=") ? 1 : 2, line.strip()));
    }

    private static String shortened(String name) {
        return TokenCounter.prefix(name, LONGEST_NAME).strip();
    }
}
