package dev.lastro.text.extraction.ocr;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.layout.PrintedDocument;
import dev.lastro.text.extraction.layout.PrintedPage;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/** Reads the text in a PNG, JPEG, GIF, BMP or TIFF. Each picture of a TIFF is a page. */
public final class PictureReader {

    /** A screenshot has letters too small for Tesseract, and is enlarged to about this width, at most threefold. */
    private static final double READABLE_WIDTH = 2_000;

    private static final double MAX_ENLARGEMENT = 3;

    private PictureReader() {}

    public static void read(Path file, ScanReader scans, ExtractedDocument document) throws IOException {
        try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
            ImageReader pictures = ImageIO.getImageReaders(in).next();
            pictures.setInput(in);
            int count = pictures.getFormatName().startsWith("tif") ? pictures.getNumImages(true) : 1;
            List<PrintedPage> pages = new ArrayList<>();
            while (pages.size() < count) {
                int index = pages.size();
                pages.add(scans.read(index + 1, () -> draw(pictures, index)).orElse(PrintedPage.of(0, List.of())));
            }
            PrintedDocument.add(pages, document, index -> {});
            scans.report(document);
        }
    }

    /** In grey, on white where it is transparent. */
    private static BufferedImage draw(ImageReader pictures, int index) throws IOException {
        double largestScale =
                Math.sqrt(ScanReader.MAX_PIXELS / ((double) pictures.getWidth(index) * pictures.getHeight(index)));
        int step = (int) Math.ceil(1 / largestScale);
        ImageReadParam sampling = pictures.getDefaultReadParam();
        sampling.setSourceSubsampling(step, step, 0, 0);
        BufferedImage source = pictures.read(index, sampling);
        double scale = Math.max(
                1,
                Math.min(
                        Math.min(READABLE_WIDTH / Math.max(source.getWidth(), source.getHeight() / 2), MAX_ENLARGEMENT),
                        largestScale));
        BufferedImage grey = new BufferedImage(
                (int) (source.getWidth() * scale), (int) (source.getHeight() * scale), BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D canvas = grey.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
        canvas.drawImage(source, 0, 0, grey.getWidth(), grey.getHeight(), Color.WHITE, null);
        canvas.dispose();
        return grey;
    }
}
