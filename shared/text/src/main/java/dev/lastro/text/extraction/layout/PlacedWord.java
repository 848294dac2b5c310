package dev.lastro.text.extraction.layout;

/**
 * A word, or a part of one, with its letters from left to right whatever its script.
 *
 * @param size of its font
 * @param spaced whether a space was written before it
 */
public record PlacedWord(
        String text, double left, double right, double baseline, double size, boolean bold, boolean spaced) {

    private static final double ASCENT = 0.7;
    private static final double DESCENT = 0.15;

    Box box() {
        return new Box(left, baseline - ASCENT * size, right, baseline + DESCENT * size);
    }
}
