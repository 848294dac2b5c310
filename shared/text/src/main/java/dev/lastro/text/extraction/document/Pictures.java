package dev.lastro.text.extraction.document;

/** Pictures among a file's text, which are not read. One that is large enough to hold a table or a screenshot is reported. */
public final class Pictures {

    /** In square points: more than a logo or a signature takes. */
    private static final double LEAST_AREA = 20_000;

    private Pictures() {}

    /** The size is as shown, in points. */
    public static boolean mayHoldText(double width, double height) {
        return width * height >= LEAST_AREA;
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
