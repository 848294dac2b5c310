package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.InlineText;
import java.util.List;
import java.util.function.Predicate;

/**
 * The text of an Excel cell, and what is left of it without its white letters.
 *
 * @param inDarkCell what is left where the cell's own font is not white
 * @param inWhiteCell what is left where it is
 * @param isText false for a number, a date or a truth value, which never runs over its cell
 */
record CellText(String whole, String inDarkCell, String inWhiteCell, boolean isText) {

    enum Colour {
        OF_THE_CELL,
        WHITE,
        OTHER
    }

    record Run(String text, InlineText.Style style, Colour colour) {}

    static CellText of(String text) {
        return new CellText(text, text, "", true);
    }

    static CellText ofValue(String shown) {
        return new CellText(shown, shown, "", false);
    }

    static CellText of(List<Run> runs) {
        String whole = join(runs, colour -> true);
        return runs.stream().allMatch(run -> run.colour() == Colour.OF_THE_CELL)
                ? of(whole)
                : new CellText(
                        whole, join(runs, colour -> colour != Colour.WHITE), join(runs, Colour.OTHER::equals), true);
    }

    /** The colour of a number format overrules that of any font. */
    CellText in(Colour ofItsFormat) {
        return switch (ofItsFormat) {
            case OF_THE_CELL -> this;
            case WHITE -> new CellText(whole, "", "", isText);
            case OTHER -> new CellText(whole, whole, whole, isText);
        };
    }

    private static String join(List<Run> runs, Predicate<Colour> shows) {
        InlineText text = new InlineText();
        runs.forEach(
                run -> text.append(shows.test(run.colour()) || run.text().isBlank() ? run.text() : " ", run.style()));
        return text.take();
    }
}
