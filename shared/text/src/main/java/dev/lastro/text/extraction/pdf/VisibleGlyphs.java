package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.layout.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.text.TextPosition;

/** Keeps of a page's glyphs those that nothing was painted over, each once although bold type may draw it twice. */
final class VisibleGlyphs {

    /** In points. Two glyphs that are one lie in the same square of this size, or in adjacent ones. */
    private static final double SQUARE = 4;

    /** A taller box is a background, perhaps clipped, and no blacking out. In ems. */
    private static final double TALLEST_COVER = 4;

    private static final int MAX_COVERS = 2_000;

    private record Square(String text, int x, int y) {}

    /** It hides the glyphs that were drawn before it. */
    private record Cover(Box box, int glyphsBefore) {}

    private final IdentityHashMap<TextPosition, Integer> order = new IdentityHashMap<>();
    private final List<Cover> covers = new ArrayList<>();
    private final Map<Square, TextPosition> seen = new HashMap<>();

    static double middleX(TextPosition glyph) {
        return (glyph.getTextMatrix().getTranslateX()
                        + glyph.getEndX()
                        + glyph.getTextMatrix().getShearX() / 2)
                / 2;
    }

    static double middleY(TextPosition glyph) {
        return (glyph.getTextMatrix().getTranslateY()
                        + glyph.getEndY()
                        + glyph.getTextMatrix().getScaleY() / 2)
                / 2;
    }

    void drawn(TextPosition glyph) {
        order.put(glyph, order.size());
    }

    void paintedOver(Box box) {
        if (!order.isEmpty() && covers.size() < MAX_COVERS) {
            covers.add(new Cover(box, order.size()));
        }
    }

    /** To be asked once for each glyph, when the page is done. */
    boolean shows(TextPosition glyph) {
        return !isCovered(glyph) && !repeatsAnother(glyph);
    }

    private boolean isCovered(TextPosition glyph) {
        int number = order.getOrDefault(glyph, Integer.MAX_VALUE);
        double x = middleX(glyph);
        double y = middleY(glyph);
        for (Cover cover : covers.reversed()) {
            if (cover.glyphsBefore() <= number) {
                return false;
            }
            if (cover.box().contains(x, y)
                    && Math.min(cover.box().height(), cover.box().width()) < TALLEST_COVER * glyph.getYScale()) {
                return true;
            }
        }
        return false;
    }

    private boolean repeatsAnother(TextPosition glyph) {
        double x = glyph.getTextMatrix().getTranslateX();
        double y = glyph.getTextMatrix().getTranslateY();
        double near = Math.min(SQUARE / 2, Math.hypot(glyph.getEndX() - x, glyph.getEndY() - y) / 3);
        for (int across = square(x - near); across <= square(x + near); across++) {
            for (int down = square(y - near); down <= square(y + near); down++) {
                TextPosition other = seen.get(new Square(glyph.getUnicode(), across, down));
                if (other != null
                        && Math.hypot(
                                        other.getTextMatrix().getTranslateX() - x,
                                        other.getTextMatrix().getTranslateY() - y)
                                < near) {
                    return true;
                }
            }
        }
        seen.put(new Square(glyph.getUnicode(), square(x), square(y)), glyph);
        return false;
    }

    private static int square(double position) {
        return (int) Math.floor(position / SQUARE);
    }
}
