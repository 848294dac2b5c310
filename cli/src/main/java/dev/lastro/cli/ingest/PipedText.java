package dev.lastro.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A pipe's lines are sent as they come, so its encoding is not detected: it is UTF-8, or what a byte order mark says. */
final class PipedText {

    /** A lone surrogate. Unlike the replacement character, no valid text has one. */
    private static final char MALFORMED = '\uDC00';

    private PipedText() {}

    static Reader open(InputStream pipe) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(pipe)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        return new InputStreamReader(
                bytes,
                Charset.forName(requireNonNullElse(bytes.getBOMCharsetName(), UTF_8.name()))
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(MALFORMED)));
    }

    static boolean hadMalformedBytes(String line) {
        return line.codePoints().anyMatch(point -> point == MALFORMED);
    }
}
