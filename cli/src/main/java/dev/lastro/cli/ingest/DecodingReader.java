package dev.lastro.cli.ingest;

import dev.lastro.text.extraction.Encodings;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Decodes UTF-8 or a code page block by block, since a large file's first accent may come very late. */
final class DecodingReader extends Reader {

    private static final int BLOCK_BYTES = 64 * 1024;

    /** No encoding has a byte below this inside a character. */
    private static final int FIRST_TRAIL_BYTE = 0x30;

    private final InputStream in;
    private CharBuffer block = CharBuffer.allocate(0);

    private DecodingReader(InputStream in) {
        this.in = in;
    }

    /** The stream's text, without a byte order mark. A stated encoding yields to evident UTF-16. */
    static Reader of(InputStream source, @Nullable Charset stated) throws IOException {
        BufferedInputStream in = new BufferedInputStream(source);
        in.mark(Encodings.SAMPLE_BYTES);
        Charset known = Encodings.wide(in.readNBytes(Encodings.SAMPLE_BYTES)).orElse(stated);
        in.reset();
        PushbackReader text =
                new PushbackReader(known == null ? new DecodingReader(in) : new InputStreamReader(in, known));
        int first = text.read();
        if (first >= 0 && first != '\uFEFF') {
            text.unread(first);
        }
        return text;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (!block.hasRemaining()) {
            block = CharBuffer.wrap(Encodings.decodeNarrow(nextBlock()));
        }
        int count = Math.min(length, block.remaining());
        block.get(into, offset, count);
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** Goes on to a space or a stop, so that no character is cut in two. */
    private byte[] nextBlock() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(in.readNBytes(BLOCK_BYTES));
        for (int next = in.read(); next >= 0; next = in.read()) {
            bytes.write(next);
            if (next < FIRST_TRAIL_BYTE) {
                break;
            }
        }
        return bytes.toByteArray();
    }
}
