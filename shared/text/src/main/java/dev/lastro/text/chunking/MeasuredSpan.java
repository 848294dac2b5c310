package dev.lastro.text.chunking;

/**
 * A span that was counted together with its context, and fits.
 *
 * @param tableHeader what a reader is shown before the span; empty unless it is some rows of a long table
 */
record MeasuredSpan(Span span, String tableHeader, String embeddedText, int tokens) {

    /** For a table's first rows, which have their header before them in the text itself. */
    MeasuredSpan startingAt(Span opening) {
        return new MeasuredSpan(opening.through(span), "", embeddedText, tokens);
    }
}
