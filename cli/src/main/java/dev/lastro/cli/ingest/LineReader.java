package dev.lastro.cli.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastro.text.extraction.Encodings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines, and holds no more than a set length of any one. */
final class LineReader {

    /** @param text null if the line was too long to keep */
    record Numbered(long number, @Nullable String text, long bytes) {}

    private static final int UTF_16_UNIT_BYTES = 2;

    private final InputStreamReader reader;
    private final boolean wide;
    private final @Nullable Charset stated;
    private final int maxLength;
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int limit;
    private long number;

    LineReader(InputStream source, int maxLength, @Nullable Charset stated) throws IOException {
        BufferedInputStream in = new BufferedInputStream(source);
        in.mark(Encodings.SAMPLE_BYTES);
        // Only the first two characters: a slow pipe may not have a whole sample for a long time.
        Optional<Charset> utf16 = Encodings.wide(in.readNBytes(2 * UTF_16_UNIT_BYTES));
        in.reset();
        this.wide = utf16.isPresent();
        // Latin-1 keeps every byte as it is, so that each line's encoding can be judged by itself.
        this.reader = new InputStreamReader(in, utf16.orElse(ISO_8859_1));
        this.stated = stated;
        this.maxLength = maxLength;
    }

    /** Whether there is something to read without waiting. */
    boolean ready() {
        try {
            return position < limit || reader.ready();
        } catch (IOException e) {
            // The next read reports it.
            return true;
        }
    }

    /** Null at the end. */
    @Nullable
    Numbered next() throws IOException {
        StringBuilder line = new StringBuilder();
        long length = 0;
        boolean ended = false;
        while (!ended && fill()) {
            int start = position;
            while (!ended && position < limit) {
                char unit = buffer[position++];
                ended = unit == '\n' || (unit == '\r' && position < limit && buffer[position] != '\n');
            }
            length += position - start;
            if (length <= maxLength) {
                line.append(buffer, start, position - start);
            }
        }
        if (length == 0) {
            return null;
        }
        number++;
        return new Numbered(
                number, length > maxLength ? null : decode(line), wide ? length * UTF_16_UNIT_BYTES : length);
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, reader.read(buffer));
        }
        return position < limit;
    }

    /** Any line may start with a byte order mark, since files get concatenated. */
    private String decode(StringBuilder line) {
        String text = line.toString();
        if (!wide) {
            byte[] bytes = text.getBytes(ISO_8859_1);
            text = stated == null ? Encodings.decodeNarrow(bytes) : new String(bytes, stated);
        }
        return Encodings.withoutMark(text);
    }
}
