package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.tika.io.TikaInputStream;

/** Tika makes a paragraph of each cell of an RTF table. Given bars in place of cells, it keeps a row together. */
final class RtfRows {

    private static final Pattern CELL_END = Pattern.compile("(?<!\\\\)\\\\cell(?![a-zA-Z]) ?");
    private static final Pattern ROW_END = Pattern.compile("(?<!\\\\)\\\\row(?![a-zA-Z])");

    /** Rewriting takes a few times the file's size in memory. A larger file is mostly pictures, and is read as it is. */
    private static final int MAX_BYTES = 32 << 20;

    private RtfRows() {}

    static InputStream open(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            return TikaInputStream.get(file);
        }
        String barred = CELL_END.matcher(Files.readString(file, ISO_8859_1)).replaceAll("{ | }");
        return TikaInputStream.get(ROW_END.matcher(barred).replaceAll("\\\\par").getBytes(ISO_8859_1));
    }
}
