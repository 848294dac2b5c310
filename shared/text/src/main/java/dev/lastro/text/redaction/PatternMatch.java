package dev.lastro.text.redaction;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text that has the form of some kind of personal data, with its surroundings.
 *
 * @param before the words that lead up to it, in lower case, back to the previous number or placeholder at most
 * @param after the few characters that follow it, in lower case
 * @param continuesList whether it directly follows another of its kind, as in "1111-1111 or 2222-2222"
 */
record PatternMatch(String text, String before, String after, boolean continuesList) {

    /** Says that what follows identifies a thing and not a person. */
    private static final Pattern REFERENCE = cue(
            "order|pedido|invoice|fatura|nota fiscal|protocolo?|ticket|tracking|rastreio"
                    + "|ref|reference|id|sku|ean|isbn|issn|serial|part|batch|lote|version|versão|timestamp|created|updated");

    /** A reference word counts only this close to the number. */
    private static final int REFERENCE_REACH = 20;

    /** A pattern for any of these whole words. */
    static Pattern cue(String words) {
        return Pattern.compile("(?<!\\p{L})(?:" + words + ")(?!\\p{L})");
    }

    boolean isCuedBy(Pattern cue) {
        return continuesList || cue.matcher(before).find();
    }

    boolean isReference() {
        Matcher reference = REFERENCE.matcher(before).useTransparentBounds(true);
        return before.endsWith("#")
                || reference
                        .region(Math.max(0, before.length() - REFERENCE_REACH), before.length())
                        .find();
    }

    /** Its letters and digits alone, in upper case. */
    String bare() {
        return bare(text);
    }

    static String bare(String text) {
        StringBuilder bare = new StringBuilder();
        text.chars()
                .filter(Character::isLetterOrDigit)
                .forEach(unit -> bare.append((char) Character.toUpperCase(unit)));
        return bare.toString();
    }

    boolean isPunctuated() {
        return bare().length() < text.length();
    }
}
