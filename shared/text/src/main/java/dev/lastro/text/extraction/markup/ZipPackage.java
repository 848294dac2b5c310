package dev.lastro.text.extraction.markup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.FilenameUtils;
import org.apache.poi.openxml4j.util.ZipSecureFile;

/** A zip of parts that name each other, as Office, OpenDocument and EPUB files are. It refuses a zip bomb. */
public final class ZipPackage implements AutoCloseable {

    private final ZipSecureFile zip;

    public ZipPackage(Path file) throws IOException {
        this.zip = new ZipSecureFile(file.toFile());
    }

    /** The name of the part that a link in another part leads to. */
    public static String resolve(String from, String link) {
        String decoded = URLDecoder.decode(link.replace("+", "%2B"), UTF_8);
        String joined = decoded.startsWith("/") ? decoded.substring(1) : FilenameUtils.getPath(from) + decoded;
        return requireNonNullElse(FilenameUtils.normalize(joined, true), "");
    }

    public boolean has(String part) {
        return zip.getEntry(part) != null;
    }

    public InputStream open(String part) throws IOException {
        if (!has(part)) {
            throw new NoSuchFileException(part);
        }
        return zip.getInputStream(zip.getEntry(part));
    }

    /** A part that is missing reads as empty. */
    public XmlElement xml(String part) throws IOException {
        return has(part) ? XmlElement.parse(open(part)) : XmlElement.none();
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
