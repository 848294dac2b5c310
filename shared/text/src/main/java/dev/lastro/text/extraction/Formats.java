package dev.lastro.text.extraction;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.detect.Detector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.extractor.ParsingEmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MediaTypeRegistry;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.CompositeParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.html.HtmlMapper;
import org.apache.tika.parser.html.IdentityHtmlMapper;
import org.apache.tika.parser.html.JSoupParser;
import org.apache.tika.parser.mail.RFC822Parser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.parser.odf.FlatOpenDocumentParser;
import org.apache.tika.parser.odf.OpenDocumentParser;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.parser.txt.TXTParser;
import org.xml.sax.SAXException;

/** Tika, set up for the formats that have a structure. No other parser on the class path is ever run. */
final class Formats {

    static final MediaType PDF = MediaType.application("pdf");

    private static final MediaType RTF = MediaType.application("rtf");
    private static final MediaType INTERNET_MAIL = MediaType.parse("message/rfc822");
    private static final Set<MediaType> MAIL = Set.of(INTERNET_MAIL, MediaType.application("vnd.ms-outlook"));
    private static final Set<MediaType> WEB = Set.of(MediaType.TEXT_HTML, MediaType.application("xhtml+xml"));
    private static final Set<MediaType> DRAWINGS =
            Set.of(MediaType.image("svg+xml"), MediaType.application("postscript"));

    private final Detector detector = new DefaultDetector();
    private final CompositeParser documents = new CompositeParser(
            MediaTypeRegistry.getDefaultRegistry(),
            new PDFParser(),
            new OOXMLParser(),
            new OfficeParser(),
            new OpenDocumentParser(),
            new FlatOpenDocumentParser(),
            new RTFParser(),
            new JSoupParser(new DeclaredEncoding()),
            new RFC822Parser());
    private final Set<MediaType> supported = documents.getSupportedTypes(new ParseContext());
    private final Parser mailParts = new AutoDetectParser(detector, documents, new TXTParser(new DeclaredEncoding()));

    /** Whether it is a picture, although it is written in text. */
    static boolean isDrawing(MediaType type) {
        return DRAWINGS.contains(type.getBaseType());
    }

    MediaType detect(Path file, String name) throws IOException {
        Metadata hint = new Metadata();
        // Tika reads the name as a URL, in which these would end it.
        hint.set(TikaCoreProperties.RESOURCE_NAME_KEY, name.replaceAll("[#?%:]", "_"));
        try (InputStream in = TikaInputStream.get(file)) {
            return detector.detect(in, hint).getBaseType();
        }
    }

    boolean supports(MediaType type) {
        return supported.contains(type);
    }

    Extraction.Text parse(Path file, MediaType type, int maxCharacters)
            throws IOException, SAXException, TikaException {
        Metadata metadata = new Metadata();
        metadata.set(Metadata.CONTENT_TYPE, type.toString());
        Markdown markdown = new Markdown(maxCharacters);
        try (InputStream in = type.equals(RTF) ? RtfRows.open(file) : TikaInputStream.get(file)) {
            documents.parse(in, new Structure(markdown, layoutOf(type)), metadata, context(type));
        }
        String text = markdown.text();
        if (type.equals(INTERNET_MAIL)) {
            text = MailHeaders.of(metadata) + text;
        }
        return new Extraction.Text(text, title(type, metadata, markdown).orElse(null));
    }

    private static Structure.Layout layoutOf(MediaType type) {
        if (WEB.contains(type)) {
            return Structure.Layout.WEB;
        }
        return type.equals(PDF) ? Structure.Layout.PRINTED : Structure.Layout.WRITTEN;
    }

    /** The title among an office file's properties is too often its template's, and a sheet's name is no title. */
    private static Optional<String> title(MediaType type, Metadata metadata, Markdown markdown) {
        boolean statesItsTitle = WEB.contains(type) || MAIL.contains(type);
        return Optional.ofNullable(statesItsTitle ? metadata.get(TikaCoreProperties.TITLE) : null)
                .flatMap(Titles::usable)
                .or(() -> markdown.hasPages() ? Optional.empty() : Titles.firstHeading(markdown.text()));
    }

    private ParseContext context(MediaType type) {
        PDFParserConfig pdf = new PDFParserConfig();
        pdf.setOcrStrategy(PDFParserConfig.OCR_STRATEGY.NO_OCR);
        pdf.setExtractBookmarksText(false);

        OfficeParserConfig office = new OfficeParserConfig();
        // Streams the document, where the default would build a tree of many times its size.
        office.setUseSAXDocxExtractor(true);
        office.setIncludeSlideMasterContent(false);

        ParseContext context = new ParseContext();
        context.set(PDFParserConfig.class, pdf);
        context.set(OfficeParserConfig.class, office);
        context.set(HtmlMapper.class, IdentityHtmlMapper.INSTANCE);
        context.set(Parser.class, mailParts);
        context.set(EmbeddedDocumentExtractor.class, new ParsingEmbeddedDocumentExtractor(context) {
            // An e-mail's attachments are what it has to say. What other files embed is mostly pictures.
            @Override
            public boolean shouldParseEmbedded(Metadata part) {
                return MAIL.contains(type);
            }
        });
        return context;
    }
}
