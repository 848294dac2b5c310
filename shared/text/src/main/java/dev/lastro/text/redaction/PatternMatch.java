package dev.lastro.text.redaction;

import java.util.regex.Pattern;

/**
 * Text that has the form of some kind of personal data, with its surroundings.
 *
 * @param before the words that lead up to it, in lower case, back to the previous number or placeholder at most
 * @param after the few characters that follow it, in lower case
 * @param continuesList whether it directly follows another of its kind, as in "1111-1111 or 2222-2222"
 */
record PatternMatch(String text, String before, String after, boolean continuesList) {

    private static final String THINGS =
            "(?:order|pedido|invoice|fatura|protocolo?|ticket)(?:s|number|id|no)?|nota fiscal"
                    + "|tracking|rastreio|ref\\.?|reference|(?<!my |tax |national )id|sku|ean|isbn|issn|serial|part|batch|lote"
                    + "|version|versão|timestamp|(?:created|updated)(?:[ _]?at|(?=\\W*[:=]))";

    /** With any other word between them, as in "invoice paid with", the number need not be the thing's. */
    private static final String LINKING =
            "(?:n|no|nr|nro|n[uú]m)\\.?[º°]?|number|n[uú]mero|code|c[oó]digo|is|was|é|es|foi|o|de"
                    + "|has the|confirmation|compra|venda|atendimento|gerado|eletrônica";

    /** What may stand between such words and the number. The end of a sentence or a paragraph may not. */
    private static final String GAP = "[^\\p{L}.!?\\n]*+\\n?+[^\\p{L}.!?\\n]*+";

    /** Says that what follows identifies a thing and not a person. The number may have a prefix, as in INV-. */
    private static final Pattern REFERENCE =
            Pattern.compile("(?:#|" + cue(THINGS) + "(?:" + GAP + cue(LINKING) + ")*" + GAP + "(?:\\p{L}{1,5}[-/])?)$");

    /** A pattern for any of these whole words. */
    static Pattern cue(String words) {
        return Pattern.compile("(?<!\\p{L})(?:" + words + ")(?!\\p{L})");
    }

    boolean isCuedBy(Pattern cue) {
        return continuesList || cue.matcher(before).find();
    }

    boolean isReference() {
        return REFERENCE.matcher(before).find();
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
