package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Parsers salvage what they can of a file that was cut short, and a part would then replace the whole unnoticed. */
final class Truncation {

    /** As far from the end as a zip's directory record can be. PDF writers pad less. */
    private static final int TAIL_BYTES = 66 * 1024;

    private static final String ZIP_ENTRY = "PK\3\4";
    private static final String ZIP_END = "PK\5\6";

    private Truncation() {}

    static boolean isCutShort(Path file, @Nullable FileFormat format) throws IOException {
        if (format == FileFormat.PDF) {
            String tail = tail(file);
            int end = tail.lastIndexOf("%%EOF");
            return end < 0 || tail.indexOf(" obj", end) >= 0;
        }
        return read(file, 0, ZIP_ENTRY.length()).equals(ZIP_ENTRY)
                && !tail(file).contains(ZIP_END);
    }

    private static String tail(Path file) throws IOException {
        return read(file, Math.max(0, Files.size(file) - TAIL_BYTES), TAIL_BYTES);
    }

    private static String read(Path file, long from, int length) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            return new String(in.readNBytes(length), ISO_8859_1);
        }
    }
}
