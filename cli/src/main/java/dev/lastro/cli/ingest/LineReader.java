package dev.lastro.cli.ingest;

import java.io.IOException;
import java.io.Reader;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Splits a text into lines, and holds no more than a set length of any one. */
final class LineReader {

    /** @param text null if the line was too long to keep */
    record Numbered(long number, @Nullable String text, long length) {}

    private final Reader reader;
    private final int maxLength;
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int limit;
    private long number;

    LineReader(Reader reader, int maxLength) {
        this.reader = reader;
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
        // Any line may start with a byte order mark, since files get concatenated.
        return new Numbered(
                number, length > maxLength ? null : StringUtils.stripStart(line.toString(), "\uFEFF"), length);
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, reader.read(buffer));
        }
        return position < limit;
    }
}
