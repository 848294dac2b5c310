package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mozilla.universalchardet.UniversalDetector;

/** Reads text that does not say how it is encoded: UTF-8, UTF-16 with or without its mark, or a code page. */
public final class Encodings {

    public static final int SAMPLE_BYTES = 4_096;

    static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    private static final Charset UTF_32BE = Charset.forName("UTF-32BE");
    private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char SWAPPED_MARK = '\uFFFE';
    private static final int LAST_ASCII = 0x7F;

    /** The one control character that text has in numbers, as the colours of a log. */
    private static final int ESCAPE = 0x1B;

    /** In UTF-16 even non-Latin text has this many ASCII spaces, digits and stops, each with a zero byte. */
    private static final double UTF_16_ZERO_SHARE = 0.1;

    /** Random bytes have twice this share of control characters, and text has almost none. */
    private static final double BINARY_CONTROL_SHARE = 0.05;

    /** Even Portuguese has far fewer accents than this, and on less text than this any guess is a poor one. */
    private static final double OTHER_SCRIPT_SHARE = 0.25;

    private static final int MIN_EVIDENCE_BYTES = 32;

    private Encodings() {}

    public static String decode(byte[] bytes) {
        return withoutMark(
                wide(bytes).map(charset -> new String(bytes, charset)).orElseGet(() -> decodeNarrow(bytes)));
    }

    /** The form of UTF-16 or UTF-32 that these first bytes are in, if any. */
    public static Optional<Charset> wide(byte[] start) {
        int mark = start.length < Integer.BYTES ? 0 : ByteBuffer.wrap(start).getInt();
        if (mark == BYTE_ORDER_MARK || Integer.reverseBytes(mark) == BYTE_ORDER_MARK) {
            return Optional.of(mark == BYTE_ORDER_MARK ? UTF_32BE : UTF_32LE);
        }
        int pairs = Math.min(start.length, SAMPLE_BYTES) / 2;
        char first = pairs == 0 ? ' ' : ByteBuffer.wrap(start).getChar();
        if (first == BYTE_ORDER_MARK || first == SWAPPED_MARK) {
            return Optional.of(first == BYTE_ORDER_MARK ? UTF_16BE : UTF_16LE);
        }
        long evenZeros =
                IntStream.range(0, pairs).filter(pair -> start[2 * pair] == 0).count();
        long oddZeros = IntStream.range(0, pairs)
                .filter(pair -> start[2 * pair + 1] == 0)
                .count();
        long more = Math.max(evenZeros, oddZeros);
        boolean oneSided = Math.min(evenZeros, oddZeros) <= more * UTF_16_ZERO_SHARE;
        if (more > 1 && more >= pairs * UTF_16_ZERO_SHARE && oneSided) {
            return Optional.of(evenZeros > oddZeros ? UTF_16BE : UTF_16LE);
        }
        return Optional.empty();
    }

    /** UTF-8 or a code page, whichever explains more. One stray byte does not garble the rest of a UTF-8 text. */
    public static String decodeNarrow(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        int strays = 0;
        while (decoder.decode(in, out, true).isError()) {
            out.put(new String(new byte[] {in.get()}, WINDOWS_1252));
            strays++;
        }
        String text = out.flip().toString();
        boolean mostlyStrays = strays > 0
                && strays > text.chars().filter(unit -> unit > LAST_ASCII).count() - strays;
        return mostlyStrays ? new String(bytes, codePage(bytes)) : text;
    }

    /** Detectors mistake short Western texts for other scripts, so one is asked only when few bytes are ASCII. */
    static Charset codePage(byte[] bytes) {
        long high = IntStream.range(0, bytes.length).filter(at -> bytes[at] < 0).count();
        if (high < MIN_EVIDENCE_BYTES || high < bytes.length * OTHER_SCRIPT_SHARE) {
            return WINDOWS_1252;
        }
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(bytes);
        detector.dataEnd();
        String name = detector.getDetectedCharset();
        return name != null && Charset.isSupported(name) ? Charset.forName(name) : WINDOWS_1252;
    }

    public static String withoutMark(String text) {
        return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    }

    public static boolean looksBinary(String text) {
        long controls = text.chars()
                .filter(unit -> unit < ' ' && unit != ESCAPE && !Character.isWhitespace(unit))
                .count();
        return controls > 1 && controls > text.length() * BINARY_CONTROL_SHARE;
    }
}
