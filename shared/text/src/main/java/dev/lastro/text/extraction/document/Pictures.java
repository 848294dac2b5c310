package dev.lastro.text.extraction.document;

/** Pictures among a file's text, which are not read. One that is large enough to hold a table or a screenshot is reported. */
public final class Pictures {

    private static final double LEAST_WIDTH = 200;
    private static final double LEAST_HEIGHT = 100;

    private Pictures() {}

    /** The size is as shown, in points. */
    public static boolean mayHoldText(double width, double height) {
        return width >= LEAST_WIDTH && height >= LEAST_HEIGHT;
    }

    public static void skip(double width, double height, ExtractedDocument document) {
        if (mayHoldText(width, height)) {
            skipLarge(document);
        }
    }

    public static void skipLarge(ExtractedDocument document) {
        document.warn(Unread.Kind.PICTURE_UNREAD, "Any text in the file's pictures was not read");
    }
}
