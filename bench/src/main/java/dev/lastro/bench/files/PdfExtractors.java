package dev.lastro.bench.files;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.MarkdownWriter;
import dev.lastro.text.extraction.ocr.ScanReader;
import dev.lastro.text.extraction.ocr.Tesseract;
import dev.lastro.text.extraction.pdf.PdfReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.sax.BodyContentHandler;
import org.xml.sax.SAXException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Lastro's reader and its peers, each with its default settings. */
public final class PdfExtractors {

    private static final String PDFPLUMBER = """
            import json, sys, pdfplumber
            pages = pdfplumber.open(sys.argv[1]).pages
            tables = [[[cell or "" for cell in row] for row in table] for page in pages for table in page.extract_tables()]
            json.dump({"text": "\\n".join(page.extract_text() for page in pages), "tables": tables}, sys.stdout)
            """;

    private static final Tesseract TESSERACT =
            new Tesseract(System.getProperty("lastro.tesseract", "tesseract"), "eng+por+spa");

    private PdfExtractors() {}

    public static ReadPdf lastro(Path pdf, ScanReader.Mode scans) {
        ExtractedDocument document = new ExtractedDocument(Integer.MAX_VALUE, /* withNotes= */ false);
        try {
            PdfReader.read(pdf, new ScanReader(TESSERACT, scans, Duration.ofMinutes(2), Clock.systemUTC()), document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ReadPdf(
                MarkdownWriter.write(document.blocks()),
                document.blocks().stream()
                        .flatMap(block -> block instanceof Block.Table table ? Stream.of(table.rows()) : Stream.empty())
                        .toList());
    }

    /** It finds no tables. */
    public static ReadPdf tika(Path pdf) {
        BodyContentHandler text = new BodyContentHandler(-1);
        try (TikaInputStream in = TikaInputStream.get(pdf)) {
            new PDFParser().parse(in, text, new Metadata(), new ParseContext());
        } catch (IOException | SAXException | TikaException e) {
            throw new IllegalStateException("Tika cannot read " + pdf, e);
        }
        return new ReadPdf(text.toString(), List.of());
    }

    public static ReadPdf pdfplumber(Path pdf) {
        ProcessBuilder python = new ProcessBuilder(
                        System.getProperty("lastro.python", "python3"), "-c", PDFPLUMBER, pdf.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        try (InputStream reply = python.start().getInputStream()) {
            return JsonMapper.shared().readValue(reply, ReadPdf.class);
        } catch (IOException | JacksonException e) {
            throw new IllegalStateException("pdfplumber cannot read " + pdf, e);
        }
    }
}
