package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.apache.pdfbox.pdmodel.font.encoding.DictionaryEncoding;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;

/** A PDF of letter-sized pages that a test draws, with y counted from the top. */
final class DrawnPdf {
    private static final int HEIGHT = 792;

    private final List<StringBuilder> pages = new ArrayList<>(List.of(new StringBuilder()));

    DrawnPdf text(double x, double y, String lines) {
        return text(x, y, "R", 10, lines);
    }

    /** The font is R, B for bold, or T for a Times with its own encoding. */
    DrawnPdf text(double x, double y, String font, double size, String lines) {
        operators("BT /" + font + " " + size + " Tf " + 1.2 * size + " TL " + x + " " + (HEIGHT - y) + " Td");
        lines.lines().forEach(line -> operators("(" + line + ") Tj T*"));
        return operators("ET");
    }

    /** Cells with bars between them, 120 points apart. */
    DrawnPdf row(double y, String cells) {
        String[] texts = cells.split("\\|", -1);
        IntStream.range(0, texts.length).forEach(column -> text(75 + 120 * column, y, texts[column]));
        return this;
    }

    DrawnPdf line(int x, int y, int toX, int toY) {
        return operators(x + " " + (HEIGHT - y) + " m " + toX + " " + (HEIGHT - toY) + " l S");
    }

    DrawnPdf operators(String operators) {
        pages.getLast().append(operators).append('\n');
        return this;
    }

    DrawnPdf nextPage() {
        pages.add(new StringBuilder());
        return this;
    }

    byte[] bytes() throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            PDResources fonts = new PDResources();
            fonts.put(COSName.getPDFName("R"), new PDType1Font(FontName.HELVETICA));
            fonts.put(COSName.getPDFName("B"), new PDType1Font(FontName.HELVETICA_BOLD));
            PDType1Font times = new PDType1Font(FontName.TIMES_ROMAN);
            times.getCOSObject()
                    .setItem(
                            COSName.ENCODING,
                            new DictionaryEncoding(
                                    COSName.WIN_ANSI_ENCODING,
                                    new COSArray(List.of(COSInteger.get(2), COSName.getPDFName("fi")))));
            times.getCOSObject().removeItem(COSName.WIDTHS);
            fonts.put(COSName.getPDFName("T"), times);
            for (StringBuilder content : pages) {
                PDPage page = new PDPage();
                page.setResources(fonts);
                page.setContents(new PDStream(
                        pdf, new ByteArrayInputStream(content.toString().getBytes(ISO_8859_1))));
                pdf.addPage(page);
            }
            return Samples.bytes(pdf::save);
        }
    }

    /** The first page as a picture. */
    BufferedImage picture() throws IOException {
        try (PDDocument pdf = Loader.loadPDF(bytes())) {
            return new PDFRenderer(pdf).renderImageWithDPI(0, 200, ImageType.GRAY);
        }
    }
}
