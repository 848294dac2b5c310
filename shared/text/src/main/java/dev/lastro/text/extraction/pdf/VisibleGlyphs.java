package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.layout.Box;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.text.TextPosition;
import org.jspecify.annotations.Nullable;

/** Keeps of a page's glyphs those that nothing was painted over, and one of each that bold type draws twice running. */
final class VisibleGlyphs {

    /** A taller box is a background, perhaps clipped, and no blacking out. In ems. */
    private static final double TALLEST_COVER = 4;

    private static final int MAX_COVERS = 2_000;

    private final List<TextPosition> drawn = new ArrayList<>();
    private final Set<TextPosition> covered = Collections.newSetFromMap(new IdentityHashMap<>());
    private int covers;
    private @Nullable TextPosition previous;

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
        drawn.add(glyph);
    }

    void paintedOver(Box box) {
        if (covers++ < MAX_COVERS) {
            double thickness = Math.min(box.height(), box.width());
            drawn.stream()
                    .filter(glyph -> box.contains(middleX(glyph), middleY(glyph))
                            && thickness < TALLEST_COVER * glyph.getYScale())
                    .forEach(covered::add);
        }
    }

    /** To be asked once for each glyph, in order, when the page is done. */
    boolean shows(TextPosition glyph) {
        if (!covered.isEmpty() && covered.contains(glyph)) {
            return false;
        }
        boolean repeats = previous != null
                && previous.getUnicode().equals(glyph.getUnicode())
                && Math.hypot(middleX(glyph) - middleX(previous), middleY(glyph) - middleY(previous))
                        < glyph.getWidthDirAdj() / 3;
        previous = glyph;
        return !repeats;
    }
}
