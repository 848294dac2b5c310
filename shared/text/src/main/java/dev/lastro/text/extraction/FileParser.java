package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.text.decoding.TextDecoder;
import dev.lastro.text.extraction.Extraction.Cause;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.MarkdownWriter;
import dev.lastro.text.extraction.document.TextLimitException;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.mail.MailReader;
import dev.lastro.text.extraction.mail.MailboxReader;
import dev.lastro.text.extraction.mail.OutlookReader;
import dev.lastro.text.extraction.markup.CsvReader;
import dev.lastro.text.extraction.markup.EpubReader;
import dev.lastro.text.extraction.markup.HtmlReader;
import dev.lastro.text.extraction.markup.MarkdownReader;
import dev.lastro.text.extraction.ocr.OcrNeededException;
import dev.lastro.text.extraction.ocr.PictureReader;
import dev.lastro.text.extraction.ocr.ScanReader;
import dev.lastro.text.extraction.office.DocReader;
import dev.lastro.text.extraction.office.DocxReader;
import dev.lastro.text.extraction.office.OpenDocumentReader;
import dev.lastro.text.extraction.office.RtfReader;
import dev.lastro.text.extraction.office.SlidesReader;
import dev.lastro.text.extraction.office.XlsReader;
import dev.lastro.text.extraction.office.XlsxReader;
import dev.lastro.text.extraction.pdf.PdfReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.poi.EncryptedDocumentException;
import org.jspecify.annotations.Nullable;

/** Reads one file with the reader of its format, or says why not. */
final class FileParser {

    /** UTF-32 spends this many bytes on what is one in UTF-8. */
    private static final int WIDEST_ENCODING = 4;

    private static final int DEEPEST_ATTACHMENT = 5;
    private static final int LONGEST_NAME_SHOWN = 100;

    /** A terminal's colours, as in a saved log. Left in, their digits would stick to the next word. */
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]{0,32}[mK]");

    private final int textBytes;
    private final ScanReader scans;
    private int depth;

    FileParser(int textBytes, ScanReader scans) {
        this.textBytes = textBytes;
        this.scans = scans;
    }

    Extraction parse(Path file, ParseRequest request) {
        ExtractedDocument document = new ExtractedDocument(textBytes, request.withNotes());
        try {
            Optional<Extraction.Refused> refusal = read(file, request.name(), null, document);
            if (refusal.isPresent()) {
                return refusal.get();
            }
        } catch (OcrNeededException e) {
            return new Extraction.NeedsOcr();
        }
        String text = MarkdownWriter.write(document.blocks());
        if (TextDecoder.looksGarbled(text)) {
            document.warn(
                    Unread.Kind.UNDECODABLE,
                    "Some characters could not be decoded. If it is a text file, name its encoding or save it as UTF-8");
        }
        return text.getBytes(UTF_8).length > textBytes
                ? tooMuchText()
                : new Extraction.Text(
                        text,
                        document.title()
                                .choose(document.blocks(), request.name())
                                .orElse(null),
                        document.warnings());
    }

    private Optional<Extraction.Refused> read(
            Path file, String name, @Nullable String charset, ExtractedDocument document) {
        try {
            if (Files.size(file) == 0) {
                return Optional.of(Cause.EMPTY.because("The file is empty"));
            }
            FileFormat format = FileFormat.of(file, name).orElse(null);
            if (Truncation.isCutShort(file, format)) {
                return Optional.of(Cause.UNREADABLE.because("The file is cut short or damaged: its end is missing"));
            }
            if (format == null) {
                return Optional.of(Cause.UNSUPPORTED.because(
                        "The file is " + FileFormat.typeOf(file, name) + ", which Lastro does not read"));
            }
            read(format, file, charset, document);
            return document.isBlank() ? Optional.of(refusalOfBlank(format, document)) : Optional.empty();
        } catch (OcrNeededException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return Optional.of(refusalFor(e));
        }
    }

    private void read(FileFormat format, Path file, @Nullable String charset, ExtractedDocument document)
            throws IOException {
        switch (format) {
            case PDF -> PdfReader.read(file, scans, document);
            case PICTURE -> PictureReader.read(file, scans, document);
            case DOCX -> DocxReader.read(file, document);
            case DOC -> DocReader.read(file, document);
            case XLSX -> XlsxReader.read(file, document);
            case XLS -> XlsReader.read(file, document);
            case SLIDES -> SlidesReader.read(file, document);
            case OPEN_DOCUMENT -> OpenDocumentReader.read(file, document);
            case FLAT_OPEN_DOCUMENT -> OpenDocumentReader.readFlat(file, document);
            case PROTECTED_OFFICE -> throw new LockedFileException();
            case RTF -> RtfReader.read(() -> Files.newInputStream(file), document);
            case EPUB -> EpubReader.read(file, document);
            case MAIL -> MailReader.read(mailIn(file), this::readAttachment, document);
            case MAILBOX -> MailboxReader.read(file, this::readAttachment, document);
            case OUTLOOK -> OutlookReader.read(file, this::readAttachment, document);
            case HTML -> HtmlReader.read(TextDecoder.read(Files.newInputStream(file), charset), document);
            case MARKDOWN -> MarkdownReader.read(textOf(file, charset), document);
            case CSV -> CsvReader.read(textOf(file, charset), document);
            case TEXT -> readText(textOf(file, charset), document);
        }
    }

    private static void readText(String text, ExtractedDocument document) {
        if (text.stripLeading().startsWith(MailReader.PGP_ARMOUR)) {
            throw new LockedFileException();
        }
        document.verbatim(COLOUR.matcher(text).replaceAll(""));
    }

    /** MIME is made of bytes, so a mail that an editor saved as UTF-16 has to become bytes again. */
    private InputStream mailIn(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return ArrayUtils.contains(in.readNBytes(WIDEST_ENCODING), (byte) 0)
                    ? new ByteArrayInputStream(textOf(file, null).getBytes(UTF_8))
                    : Files.newInputStream(file);
        }
    }

    private String textOf(Path file, @Nullable String charset) throws IOException {
        if (Files.size(file) > (long) textBytes * WIDEST_ENCODING) {
            throw new TextLimitException();
        }
        return TextDecoder.read(Files.newInputStream(file), charset);
    }

    private void readAttachment(String name, InputStream bytes, @Nullable String charset, ExtractedDocument mail)
            throws IOException {
        String named = "The attachment " + StringUtils.abbreviate(name, LONGEST_NAME_SHOWN);
        ExtractedDocument attached = mail.newPart();
        Path file = Files.createTempFile("attachment", "");
        depth++;
        try (bytes;
                OutputStream out = Files.newOutputStream(file)) {
            bytes.transferTo(out);
            Optional<Extraction.Refused> refusal = depth > DEEPEST_ATTACHMENT
                    ? Optional.of(Cause.TOO_LARGE.because("It lies too deep in other attachments"))
                    : read(file, name, charset, attached);
            attached.warnings().forEach(unread -> mail.warn(unread.kind(), named + ": " + unread.message()));
            if (refusal.isEmpty()) {
                mail.heading(1, name);
                mail.addPart(attached, 1);
            } else if (refusal.get().cause() != Cause.NO_TEXT
                    || attached.warnings().isEmpty()) {
                mail.warn(
                        Unread.Kind.ATTACHMENT_UNREAD,
                        named + " was not read. " + refusal.get().reason());
            }
        } finally {
            depth--;
            Files.delete(file);
        }
    }

    private static Extraction.Refused refusalOfBlank(FileFormat format, ExtractedDocument document) {
        if (EnumSet.of(FileFormat.TEXT, FileFormat.CSV, FileFormat.MARKDOWN).contains(format)) {
            return Cause.EMPTY.because("The file holds only white space");
        }
        return Cause.NO_TEXT.because(Stream.concat(
                        Stream.of("The file has no text"),
                        document.warnings().stream().map(Unread::message))
                .collect(Collectors.joining(". ")));
    }

    /** A parser's message may quote the file, so only the kind of its exception is passed on. */
    private Extraction.Refused refusalFor(Throwable failure) {
        List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
        for (Throwable cause : causes) {
            if (cause instanceof LockedFileException || cause instanceof EncryptedDocumentException) {
                return Cause.ENCRYPTED.because("The file needs a password or a key; send a copy without one");
            }
            if (cause instanceof TextLimitException) {
                return tooMuchText();
            }
            if (String.valueOf(cause.getMessage()).startsWith("Zip bomb")) {
                return Cause.TOO_LARGE.because("The file expands to far more than any document of its size");
            }
        }
        return Cause.UNREADABLE.because("The file is damaged, or not what it seems: its parser gave up with "
                + causes.getLast().getClass().getSimpleName());
    }

    private Extraction.Refused tooMuchText() {
        return Cause.TOO_LARGE.because("The file's text is over the limit of " + textBytes + " bytes; split it");
    }
}
