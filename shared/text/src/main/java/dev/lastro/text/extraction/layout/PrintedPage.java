package dev.lastro.text.extraction.layout;

import java.util.List;

/**
 * What is on a page, turned upright.
 *
 * @param rules its straight lines, as boxes with no width or no height
 * @param shades its filled rectangles
 * @param sideways the lines that run in another direction than most
 */
public record PrintedPage(
        double height, List<PlacedWord> words, List<Box> rules, List<Box> shades, List<String> sideways) {

    /** The share of its height at the top and at the foot in which running headers and stamps stand. */
    private static final double MARGIN = 0.13;

    public static PrintedPage of(double height, List<PlacedWord> words) {
        return new PrintedPage(height, words, List.of(), List.of(), List.of());
    }

    /** Its text, line by line and with no thought of columns. */
    public List<String> lines() {
        return TextRow.of(TextSegment.of(words, rules)).stream()
                .map(TextRow::text)
                .toList();
    }

    /** How many letters stand between its top and bottom margins. */
    public int lettersInBody() {
        return words.stream()
                .filter(word -> isInBody(word.baseline()))
                .mapToInt(word -> word.text().length())
                .sum();
    }

    boolean isInBody(double y) {
        return y > MARGIN * height && y < (1 - MARGIN) * height;
    }

    PrintedPage with(List<PlacedWord> otherWords, List<String> otherSideways) {
        return new PrintedPage(height, otherWords, rules, shades, otherSideways);
    }
}
