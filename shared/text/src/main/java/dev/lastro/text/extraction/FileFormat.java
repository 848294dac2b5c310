package dev.lastro.text.extraction;

import dev.lastro.text.decoding.TextDecoder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.detect.Detector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;

/** The formats that are read. Content tells them apart, and a name only those that look alike. */
enum FileFormat {
    PDF("application/pdf"),
    DOCX("application/vnd\\.(?:openxmlformats-officedocument\\.wordprocessingml|ms-word)\\..*"),
    DOC("application/msword"),
    XLSX(
            "application/vnd\\.(?:openxmlformats-officedocument\\.spreadsheetml\\..*|ms-excel\\.(?:sheet|template|addin)\\.macro.*)"),
    XLS("application/vnd\\.ms-excel(?:\\.sheet\\.\\d)?"),
    SLIDES("application/vnd\\.(?:openxmlformats-officedocument\\.presentationml|ms-powerpoint).*"),
    FLAT_OPEN_DOCUMENT("application/vnd\\.oasis\\.opendocument\\.(?:tika\\.)?flat.*"),
    OPEN_DOCUMENT("application/vnd\\.oasis\\.opendocument\\.(?:text|spreadsheet|presentation|graphics).*"),
    PROTECTED_OFFICE("application/x-tika-ooxml-protected"),
    RTF("application/rtf"),
    HTML("text/html|application/xhtml\\+xml"),
    EPUB("application/epub\\+zip"),
    MAIL("message/(?:rfc822|news)|multipart/related"),
    MAILBOX("application/mbox"),
    OUTLOOK("application/vnd\\.ms-outlook"),
    PICTURE("image/(?:png|jpeg|gif|bmp|tiff)"),
    MARKDOWN("text/(?:x-web-)?markdown"),
    CSV("text/(?:csv|tsv|tab-separated-values)"),
    TEXT("text/plain");

    private static final Set<FileFormat> MAY_BE_ANY_TEXT = EnumSet.of(HTML, MARKDOWN, CSV, TEXT);
    private static final Detector DETECTOR = new DefaultDetector();
    private static final Set<MediaType> DRAWINGS =
            Set.of(MediaType.image("svg+xml"), MediaType.application("postscript"));
    private static final Pattern OTHER_FORMAT = Pattern.compile("(?i)\\s*+(?:%PDF-|\\{\\\\rtf|<!doctype html|<html)");
    private static final Pattern MAILBOX_OPENING = Pattern.compile("From \\S+ .*\\d:\\d\\d.*\\R[\\w-]+: ");
    private static final int OPENING_BYTES = 4_096;

    private final Pattern types;

    FileFormat(String types) {
        this.types = Pattern.compile(types, Pattern.CASE_INSENSITIVE);
    }

    static MediaType typeOf(Path file, String name) throws IOException {
        Metadata hint = new Metadata();
        // Tika reads the name as a URL, in which these would end it.
        hint.set(TikaCoreProperties.RESOURCE_NAME_KEY, name.replaceAll("[#?%:]", "_"));
        try (TikaInputStream in = TikaInputStream.get(file)) {
            return DETECTOR.detect(in, hint, new ParseContext()).getBaseType();
        }
    }

    /** A note that opens with "From:" is no mail, and Markdown that opens with a tag is no web page. */
    static Optional<FileFormat> of(Path file, String name) throws IOException {
        MediaType type = typeOf(file, name);
        Optional<FileFormat> detected = Stream.of(values())
                .filter(format -> format.types.matcher(type.toString()).matches())
                .findFirst();
        Optional<FileFormat> named = namedAsText(name);
        if (named.isEmpty() && detected.isPresent() && !MAY_BE_ANY_TEXT.contains(detected.get())) {
            return detected;
        }
        String opening = openingOf(file);
        if (TextDecoder.looksBinary(opening)) {
            return detected.filter(format -> !MAY_BE_ANY_TEXT.contains(format));
        }
        if (MAILBOX_OPENING.matcher(opening).lookingAt()) {
            return Optional.of(MAILBOX);
        }
        return named.filter(format -> !OTHER_FORMAT.matcher(opening).lookingAt())
                .or(() -> detected)
                .or(() -> DRAWINGS.contains(type) ? Optional.empty() : Optional.of(TEXT));
    }

    private static Optional<FileFormat> namedAsText(String name) {
        return Optional.ofNullable(
                switch (StringUtils.substringAfterLast(name, '.').toLowerCase(Locale.ROOT)) {
                    case "md", "markdown", "mdx" -> MARKDOWN;
                    case "csv", "tsv" -> CSV;
                    case "eml" -> MAIL;
                    case "txt", "text", "rst", "adoc", "log" -> TEXT;
                    default -> null;
                });
    }

    private static String openingOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return TextDecoder.read(new ByteArrayInputStream(in.readNBytes(OPENING_BYTES)), null);
        }
    }
}
