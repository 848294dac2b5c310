package dev.lastro.text.extraction.document;

/**
 * White letters with nothing behind them, which no reader sees. A reader of a format leaves them out only where it is
 * sure that the page is bare, since headings and table headers are often white on a colour.
 */
public final class WhiteText {

    private WhiteText() {}

    public static void skip(ExtractedDocument document) {
        document.warn(Unread.Kind.HIDDEN_SKIPPED, "White text on a white page was left out");
    }

    /** Reports the text as skipped, unless it is blank. */
    public static String gapFor(String text, ExtractedDocument document) {
        if (text.isBlank()) {
            return text;
        }
        skip(document);
        return " ";
    }
}
