package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.layout.Box;
import dev.lastro.text.extraction.layout.PlacedWord;
import dev.lastro.text.extraction.layout.RightToLeft;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;

/** Joins the glyphs of one direction into words, in the order in which they are drawn. Distances are in ems. */
final class WordAssembler {

    private static final double SAME_BASELINE = 0.08;
    private static final double WIDEST_KERNING = 0.12;
    private static final double DEEPEST_OVERLAP = 0.35;
    private static final double SMALLER = 0.88;
    private static final Pattern BOLD = Pattern.compile("(?i)bold|black|heavy|demi|-medi\\b|cmbx|sfbx");

    private final Direction direction;
    private final Box page;
    private final IdentityHashMap<PDFont, Boolean> boldFonts = new IdentityHashMap<>();
    private final List<PlacedWord> words = new ArrayList<>();
    private boolean spaced;
    private int glyphs;

    WordAssembler(Direction direction, Box page) {
        this.direction = direction;
        this.page = page;
    }

    /** The letter spacing is that of a heading which is set wide, in points. */
    void add(TextPosition glyph, double letterSpacing) {
        String text = textOf(glyph);
        if (StringUtils.isWhitespace(text.replace('\u00A0', ' '))) {
            spaced = true;
            return;
        }
        Matrix matrix = glyph.getTextMatrix();
        double left = direction.across(matrix.getTranslateX(), matrix.getTranslateY());
        double right = Math.max(left, direction.across(glyph.getEndX(), glyph.getEndY()));
        double size = sizeOf(glyph, right - left);
        add(new PlacedWord(
                text,
                left,
                right + Math.clamp(letterSpacing, 0, size / 3),
                direction.down(matrix.getTranslateX(), matrix.getTranslateY(), page),
                size,
                isBold(glyph.getFont()),
                spaced));
        spaced = false;
        glyphs++;
    }

    int glyphs() {
        return glyphs;
    }

    /** A raised or lowered part is put on the line of the word that it belongs to. */
    List<PlacedWord> words() {
        removeOverprints();
        List<PlacedWord> placed = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            PlacedWord word = words.get(i);
            PlacedWord before = i > 0 ? placed.getLast() : word;
            PlacedWord next = words.get(Math.min(i + 1, words.size() - 1));
            if (isDropCapital(word, next)) {
                placed.add(new PlacedWord(
                        word.text(),
                        word.left(),
                        next.left(),
                        next.baseline(),
                        next.size(),
                        next.bold(),
                        word.spaced()));
                continue;
            }
            PlacedWord base = isShiftedFrom(word, before) ? before : next;
            placed.add(
                    !isShiftedFrom(word, base)
                            ? word
                            : new PlacedWord(
                                    InlineText.of(
                                            word.text(),
                                            word.baseline() < base.baseline()
                                                    ? InlineText.Style.SUPERSCRIPT
                                                    : InlineText.Style.SUBSCRIPT),
                                    word.left(),
                                    word.right(),
                                    base.baseline(),
                                    base.size(),
                                    base.bold(),
                                    word.spaced()));
        }
        return placed;
    }

    private void add(PlacedWord glyph) {
        PlacedWord word = words.isEmpty() ? null : words.getLast();
        if (word != null
                && !glyph.spaced()
                && Math.abs(word.baseline() - glyph.baseline()) < SAME_BASELINE * word.size()) {
            double gap = (glyph.left() - word.right()) / word.size();
            if (gap < WIDEST_KERNING && gap > -DEEPEST_OVERLAP) {
                words.set(
                        words.size() - 1,
                        new PlacedWord(
                                word.text() + glyph.text(),
                                word.left(),
                                Math.max(word.right(), glyph.right()),
                                word.baseline(),
                                Math.max(word.size(), glyph.size()),
                                word.bold(),
                                word.spaced()));
                return;
            }
        }
        words.add(glyph);
    }

    /** Bold type, or a shadow, may be a word or a line that is drawn again a little aside. */
    private void removeOverprints() {
        Map<String, List<PlacedWord>> seen = new HashMap<>();
        words.removeIf(word -> {
            List<PlacedWord> alike = seen.computeIfAbsent(word.text(), any -> new ArrayList<>());
            double near = Math.min(word.size() / 6, (word.right() - word.left()) / 3);
            for (PlacedWord other : alike) {
                if (Math.abs(other.left() - word.left()) < near
                        && Math.abs(other.baseline() - word.baseline()) < near) {
                    return true;
                }
            }
            return !alike.add(word);
        });
    }

    private static boolean isDropCapital(PlacedWord letter, PlacedWord rest) {
        double rise = letter.baseline() - rest.baseline();
        return letter.text().length() == 1
                && Character.isLetter(letter.text().charAt(0))
                && letter.size() > 2 * rest.size()
                && rise > rest.size() / 2
                && rise < letter.size()
                && Math.abs(rest.left() - letter.right()) < rest.size();
    }

    private static boolean isShiftedFrom(PlacedWord part, PlacedWord base) {
        double gap = Math.max(part.left() - base.right(), base.left() - part.right()) / base.size();
        double rise = (base.baseline() - part.baseline()) / base.size();
        boolean isSmaller = part.size() < SMALLER * base.size();
        return gap < 0.4
                && gap > -0.6
                && part.size() > base.size() / 3
                && (isSmaller
                        ? Math.abs(rise) > SAME_BASELINE && rise < 0.7 && rise > -0.4
                        : gap < WIDEST_KERNING && part.size() <= base.size() && rise > 0.25 && rise < 0.6);
    }

    private static String textOf(TextPosition glyph) {
        String text = glyph.getUnicode();
        boolean isLatinLigature = !text.isEmpty() && text.charAt(0) >= '\uFB00' && text.charAt(0) <= '\uFB06';
        if (isLatinLigature) {
            return Normalizer.normalize(text, Normalizer.Form.NFKC);
        }
        return text.length() > 1 ? RightToLeft.asItStands(text) : text;
    }

    /** A font that is made of drawings has a scale of its own, so its size is told from its glyph. */
    private static double sizeOf(TextPosition glyph, double width) {
        double size = Math.hypot(
                glyph.getTextMatrix().getShearX(), glyph.getTextMatrix().getScaleY());
        return Math.max(
                1,
                glyph.getFont() instanceof PDType3Font && (size < width / 2 || size > 12 * width)
                        ? Math.max(glyph.getHeightDir() * 1.5, width)
                        : size);
    }

    private boolean isBold(PDFont font) {
        return boldFonts.computeIfAbsent(
                font, any -> BOLD.matcher(String.valueOf(font.getName())).find());
    }
}
