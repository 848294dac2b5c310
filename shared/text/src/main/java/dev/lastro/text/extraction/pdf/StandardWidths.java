package dev.lastro.text.extraction.pdf;

import java.util.stream.IntStream;
import org.apache.fontbox.afm.FontMetrics;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSFloat;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDSimpleFont;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.jspecify.annotations.Nullable;

/**
 * A standard font needs no widths of its own. PDFBox takes a substitute's if the font has its own encoding, as those of
 * Ghostscript have, and words then land on each other.
 */
final class StandardWidths {

    private static final int CODES = 256;

    private StandardWidths() {}

    static void addTo(@Nullable PDFont font) {
        if (font instanceof PDSimpleFont simple
                && !font.getCOSObject().containsKey(COSName.WIDTHS)
                && !font.isEmbedded()
                && Standard14Fonts.containsName(font.getName())
                && !font.isStandard14()) {
            FontMetrics metrics = Standard14Fonts.getAFM(font.getName());
            COSArray widths = new COSArray();
            IntStream.range(0, CODES)
                    .forEach(code -> widths.add(new COSFloat(
                            metrics.getCharacterWidth(simple.getEncoding().getName(code)))));
            font.getCOSObject().setItem(COSName.WIDTHS, widths);
            font.getCOSObject().setInt(COSName.FIRST_CHAR, 0);
            font.getCOSObject().setInt(COSName.LAST_CHAR, CODES - 1);
        }
    }
}
