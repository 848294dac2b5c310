package dev.lastro.text.extraction.office;

import java.util.HashSet;
import java.util.Set;

/**
 * The colour of the letters at one place in an RTF file.
 *
 * @param showing the control words in force that would make white letters show
 */
record RtfColouring(RtfPalette palette, boolean isWhite, Set<String> showing) {

    private static final Set<String> OF_LETTERS =
            Set.of("cb", "chcbpat", "highlight", "chshdng", "outl", "shad", "embo", "impr");
    private static final Set<String> OF_PARAGRAPH = Set.of("cbpat", "shading", "intbl");

    static RtfColouring plain(RtfPalette palette) {
        return new RtfColouring(palette, false, Set.of());
    }

    RtfColouring after(String word, int number) {
        return switch (word) {
            case "cf" -> new RtfColouring(palette, palette.isWhite(number), showing);
            case "plain" -> new RtfColouring(palette, false, without(OF_LETTERS).showing());
            case "pard" -> without(OF_PARAGRAPH);
            case "cb", "chcbpat", "highlight", "cbpat" -> with(word, palette.isFill(number));
            case "chshdng", "shading", "outl", "shad", "embo", "impr", "shptxt" -> with(word, number != 0);
            case "intbl" -> with(word, palette.fillsCells());
            default -> this;
        };
    }

    boolean isWhiteOnWhite() {
        return isWhite && showing.isEmpty() && !palette.coversEveryPage();
    }

    private RtfColouring with(String word, boolean shows) {
        if (!shows) {
            return without(Set.of(word));
        }
        Set<String> more = new HashSet<>(showing);
        more.add(word);
        return new RtfColouring(palette, isWhite, more);
    }

    private RtfColouring without(Set<String> words) {
        Set<String> fewer = new HashSet<>(showing);
        fewer.removeAll(words);
        return new RtfColouring(palette, isWhite, fewer);
    }
}
