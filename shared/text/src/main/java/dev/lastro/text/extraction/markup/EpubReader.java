package dev.lastro.text.extraction.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.text.decoding.TextDecoder;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.Unread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a book's chapters in the order of its spine. */
public final class EpubReader {

    private EpubReader() {}

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (ZipPackage book = new ZipPackage(file)) {
            String index = book.xml("META-INF/container.xml").first("rootfile").attribute("full-path");
            XmlElement contents = XmlElement.parse(book.open(index));
            document.title().ignoreHeadings();
            document.title().fromProperties(contents.first("title").text());
            // Fonts are often scrambled in books that are free to read.
            Set<String> encrypted = book.xml("META-INF/encryption.xml")
                    .find("CipherReference")
                    .map(cipher -> ZipPackage.resolve("", cipher.attribute("URI")))
                    .collect(Collectors.toSet());
            String styles = styleSheets(book, index, contents, encrypted);
            for (String chapter : chapters(index, contents)) {
                if (encrypted.contains(chapter)) {
                    throw new LockedFileException();
                }
                if (book.has(chapter)) {
                    String xhtml = TextDecoder.read(book.open(chapter), UTF_8.name());
                    HtmlReader.readChapter(xhtml + styles, document);
                } else {
                    document.warn(Unread.Kind.EMBEDDED_UNREAD, "A chapter is missing from the book");
                }
            }
        }
    }

    /** They say which numbers are raised, and what is hidden. */
    private static String styleSheets(ZipPackage book, String index, XmlElement contents, Set<String> encrypted)
            throws IOException {
        StringBuilder styles = new StringBuilder();
        for (XmlElement item : contents.find("item").toList()) {
            String part = ZipPackage.resolve(index, item.attribute("href"));
            if (item.attribute("media-type").equals("text/css") && book.has(part) && !encrypted.contains(part)) {
                styles.append("<style>")
                        .append(TextDecoder.read(book.open(part), UTF_8.name()))
                        .append("</style>");
            }
        }
        return styles.toString();
    }

    private static List<String> chapters(String index, XmlElement contents) {
        Map<String, String> parts = new HashMap<>();
        contents.find("item")
                .filter(item -> item.attribute("media-type").contains("html")
                        && !item.attribute("properties").contains("nav"))
                .forEach(item -> parts.put(item.attribute("id"), ZipPackage.resolve(index, item.attribute("href"))));
        return contents.find("itemref")
                .flatMap(entry -> Stream.ofNullable(parts.get(entry.attribute("idref"))))
                .toList();
    }
}
