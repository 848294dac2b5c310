package dev.lastro.text.cleaning;

/** What redaction and the analyser both look through, so that nothing hides from one that the other would find. */
public final class Typography {

    /** What a reader does not see inside a word. */
    public static final String INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff";

    public static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";

    private Typography() {}
}
