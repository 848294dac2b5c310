package dev.lastro.text.chunking;

import java.util.BitSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The stretches of a section that only show pictures, such as a row of badges. */
final class Images {

    private static final String TARGET = "(?:\\([^()\\[\\n]*+\\)|\\[[^\\[\\]\\n]*+])";
    private static final String IMAGE = "!\\[[^\\[\\]\\n]*+]" + TARGET;

    /** Markdown's images, with or without a link around them, and HTML's, with the tags that place them. */
    private static final Pattern MARKUP = Pattern.compile("(?=[\\[!<])(?:\\[" + IMAGE + "]" + TARGET + "|" + IMAGE
            + "|</?(?:img|a|p|div|picture|source|br|center)\\b[^<>]*+>)");

    private final String text;
    private final int offset;
    private final BitSet covered = new BitSet();

    Images(String text, Span section) {
        this.text = text;
        this.offset = section.start();
        MARKUP.matcher(text)
                .region(section.start(), section.end())
                .results()
                .forEach(image -> covered.set(image.start() - offset, image.end() - offset));
    }

    /** Whether a reader sees pictures here, and no word. */
    boolean fill(Span span) {
        return !covered.get(span.start() - offset, span.end() - offset).isEmpty()
                && IntStream.range(span.start(), span.end())
                        .allMatch(i -> covered.get(i - offset) || !Character.isLetterOrDigit(text.codePointAt(i)));
    }
}
