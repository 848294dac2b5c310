package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.markup.HtmlReader;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.sax.ToXMLContentHandler;
import org.xml.sax.SAXException;

/** Reads an Excel binary workbook through Tika, which writes it as a web page. */
public final class BinaryWorkbookReader {

    private BinaryWorkbookReader() {}

    public static void read(Path file, ExtractedDocument document) throws IOException {
        ToXMLContentHandler page = new ToXMLContentHandler();
        try (TikaInputStream in = TikaInputStream.get(file)) {
            new OOXMLParser().parse(in, page, new Metadata(), new ParseContext());
        } catch (SAXException | TikaException e) {
            throw new IOException(e);
        }
        document.title().ignoreHeadings();
        HtmlReader.readPart(page.toString().replace("<title/>", ""), document);
    }
}
