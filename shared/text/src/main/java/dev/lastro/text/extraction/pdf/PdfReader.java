package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.layout.PrintedDocument;
import dev.lastro.text.extraction.layout.PrintedPage;
import dev.lastro.text.extraction.ocr.ScanReader;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentCatalog;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFreeText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;

/** Reads a PDF: each page from its text layer, or by OCR if it has none. */
public final class PdfReader {

    private static final float POINTS_AN_INCH = 72;

    private PdfReader() {}

    public static void read(Path file, ScanReader scans, ExtractedDocument document) throws IOException {
        try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
            document.title().fromProperties(pdf.getDocumentInformation().getTitle());
            noteWhatIsNotRead(pdf, document);
            Map<Integer, PageScanner.Scanned> scanned = PageScanner.scan(pdf);
            List<PrintedPage> pages = new ArrayList<>();
            List<List<String>> comments = new ArrayList<>();
            for (PDPage page : pdf.getPages()) {
                int index = pages.size();
                PageScanner.Scanned found = scanned.getOrDefault(
                        index, new PageScanner.Scanned(PrintedPage.of(0, List.of()), false, false));
                if (found.hasUnreadFigure()) {
                    Pictures.skipLarge(document);
                }
                pages.add(
                        found.needsOcr()
                                ? scans.read(index + 1, () -> render(pdf, index))
                                        .orElse(found.page())
                                : found.page());
                comments.add(commentsOn(page));
            }
            PrintedDocument.add(pages, document, index -> comments.get(index).forEach(document::note));
            scans.report(document);
        } catch (InvalidPasswordException e) {
            throw new LockedFileException();
        }
    }

    private static void noteWhatIsNotRead(PDDocument pdf, ExtractedDocument document) {
        PDDocumentCatalog catalog = pdf.getDocumentCatalog();
        if (catalog.getNames() != null && catalog.getNames().getEmbeddedFiles() != null) {
            document.warn(Unread.Kind.ATTACHMENT_UNREAD, "Files that are attached to the PDF were not read");
        }
        // Asking for the form also draws the values of the fields that have no appearance yet.
        PDAcroForm form = catalog.getAcroForm();
        if (form != null && form.xfaIsDynamic()) {
            document.warn(Unread.Kind.EMBEDDED_UNREAD, "The PDF's XFA form was not read. Print it to a PDF first");
        }
    }

    private static List<String> commentsOn(PDPage page) throws IOException {
        return page.getAnnotations().stream()
                .filter(annotation ->
                        annotation instanceof PDAnnotationMarkup && !(annotation instanceof PDAnnotationFreeText))
                .flatMap(annotation -> Stream.ofNullable(annotation.getContents()))
                .toList();
    }

    private static BufferedImage render(PDDocument pdf, int index) throws IOException {
        PDRectangle size = pdf.getPage(index).getCropBox();
        PDFRenderer renderer = new PDFRenderer(pdf);
        renderer.setSubsamplingAllowed(true);
        double largestScale = Math.sqrt(ScanReader.MAX_PIXELS / (size.getWidth() * size.getHeight()));
        return renderer.renderImage(
                index, (float) Math.min(ScanReader.DOTS_AN_INCH / POINTS_AN_INCH, largestScale), ImageType.GRAY);
    }
}
