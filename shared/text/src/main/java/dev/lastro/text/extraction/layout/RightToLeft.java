package dev.lastro.text.extraction.layout;

import com.ibm.icu.text.Bidi;
import java.text.Normalizer;

/** A page has Arabic and Hebrew in the order in which they stand, and a text needs the order in which they are read. */
public final class RightToLeft {

    private static final char FIRST_SUCH_LETTER = '\u0590';

    private RightToLeft() {}

    public static boolean isIn(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isSuchLetter(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether most of its letters are. */
    static boolean governs(String text) {
        return isIn(text)
                && 3 * text.chars().filter(RightToLeft::isSuchLetter).count()
                        > text.chars().filter(Character::isLetter).count();
    }

    /** For a word, or a ligature, that is in reading order. */
    public static String asItStands(String word) {
        return isIn(word) ? reordered(word, Bidi.REORDER_DEFAULT) : word;
    }

    static String inReadingOrder(String line) {
        return isIn(line)
                ? Normalizer.normalize(reordered(line, Bidi.REORDER_INVERSE_LIKE_DIRECT), Normalizer.Form.NFKC)
                : line;
    }

    private static String reordered(String text, int mode) {
        Bidi bidi = new Bidi();
        bidi.setReorderingMode(mode);
        bidi.setPara(text, governs(text) ? Bidi.RTL : Bidi.LTR, null);
        return bidi.writeReordered(Bidi.DO_MIRRORING);
    }

    private static boolean isSuchLetter(int unit) {
        if (unit < FIRST_SUCH_LETTER) {
            return false;
        }
        byte direction = Character.getDirectionality(unit);
        return direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
                || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC;
    }
}
