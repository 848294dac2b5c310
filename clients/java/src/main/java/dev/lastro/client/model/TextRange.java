package dev.lastro.client.model;

/** A part of a passage's text. Its ends are counted in code points, which are not Java's {@code char}s. */
public record TextRange(int start, int end) {
    /** That part of the text. */
    public String in(String text) {
        return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
    }
}
