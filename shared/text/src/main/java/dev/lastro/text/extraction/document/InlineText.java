package dev.lastro.text.extraction.document;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Joins runs of text so that a raised, lowered or struck one does not merge with its neighbours, as $25 and 1 into $251. */
public final class InlineText {

    public enum Style {
        PLAIN,
        SUPERSCRIPT,
        SUBSCRIPT,
        STRUCK;

        public static Style of(boolean raised, boolean lowered, boolean struck) {
            if (struck) {
                return STRUCK;
            }
            return raised ? SUPERSCRIPT : lowered ? SUBSCRIPT : PLAIN;
        }
    }

    private static final String LEVEL = "0123456789+-−–=(), ";
    private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾, ";
    private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎, ";

    /** The ending of an ordinal, and what a sign or a bracket sets apart anyway. */
    private static final Pattern READS_AS_IT_IS =
            Pattern.compile("(?is)st|nd|rd|th|e|er|re|ème|[ºª].*|[\\[(*∗†‡®™©§°'′].*");

    private final StringBuilder text = new StringBuilder();
    private final StringBuilder run = new StringBuilder();
    private Style style = Style.PLAIN;
    private boolean endsInMarkup;

    public static String of(String run, Style style) {
        return new InlineText().append(run, style).take();
    }

    public InlineText append(String more) {
        return append(more, Style.PLAIN);
    }

    public InlineText append(String more, Style itsStyle) {
        if (!more.isEmpty() && itsStyle != style) {
            endRun();
            style = itsStyle;
        }
        run.append(more);
        return this;
    }

    /** Gives the text, and starts afresh. */
    public String take() {
        endRun();
        String taken = text.toString();
        text.setLength(0);
        endsInMarkup = false;
        return taken;
    }

    private void endRun() {
        String whole = run.toString();
        run.setLength(0);
        String words = whole.strip();
        if (words.isEmpty()) {
            text.append(whole);
            return;
        }
        boolean touches = !text.isEmpty() && Character.isLetterOrDigit(text.charAt(text.length() - 1));
        if (endsInMarkup
                ? style != Style.SUPERSCRIPT && Character.isLetterOrDigit(whole.charAt(0))
                : style == Style.STRUCK && touches) {
            text.append(' ');
        }
        int start = whole.indexOf(words);
        String styled = styled(words);
        text.append(whole, 0, start).append(styled).append(whole, start + words.length(), whole.length());
        endsInMarkup = style != Style.PLAIN && "~^_".indexOf(styled.charAt(0)) >= 0 && whole.endsWith(words);
    }

    private String styled(String words) {
        return switch (style) {
            case PLAIN -> words;
            case STRUCK -> "~~" + words + "~~";
            case SUPERSCRIPT -> shifted(words, RAISED, "^");
            case SUBSCRIPT -> shifted(words, LOWERED, "_");
        };
    }

    private static String shifted(String words, String forms, String sign) {
        if (StringUtils.containsOnly(words, LEVEL)) {
            return StringUtils.replaceChars(words, LEVEL, forms);
        }
        if (READS_AS_IT_IS.matcher(words).matches()) {
            return words;
        }
        return sign + (StringUtils.isAlphanumeric(words) ? words : "(" + words + ")");
    }
}
