package dev.lastro.text.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.detect.OverrideEncodingDetector;
import org.apache.tika.detect.html.HtmlEncodingDetector;
import org.apache.tika.detect.icu4j.Icu4jEncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.AdaptiveProbe;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.chardetect.StructuralEncodingRules;
import org.apache.tika.ml.junkdetect.JunkFilterEncodingDetector;
import org.jspecify.annotations.Nullable;

/** Tika's reader, which finds the encoding and drops a byte order mark. Such a mark always decides. */
public final class TextDecoder {

    /** All that Tika will read. Its default of 16 kB garbles a text whose first accent comes later. */
    private static final int SAMPLE_BYTES = 512 << 10;

    /** Random bytes have twice this share of control characters, and text has almost none. */
    private static final double BINARY_CONTROL_SHARE = 0.05;

    private static final EncodingDetector MOJIBUSTER = mojibuster();

    /** Tika's judge would overrule what the bytes prove, and take UTF-16 for UTF-8 that is full of zeros. */
    private static final EncodingDetector PROVED =
            only(guess -> guess.getResultType() == EncodingResult.ResultType.STRUCTURAL, MOJIBUSTER);

    /** UTF-8 is not put to the judge, which errs both ways: on "Número" in UTF-8, and on "£140" in Windows-1252. */
    private static final EncodingDetector MOSTLY_UTF_8 = (bytes, hints, context) -> {
        byte[] sample = AdaptiveProbe.read(bytes, SAMPLE_BYTES, SAMPLE_BYTES);
        return StructuralEncodingRules.countUtf8Sequences(sample) >= StructuralEncodingRules.countUtf8Errors(sample)
                ? List.of(new EncodingResult(UTF_8, 1))
                : List.of();
    };

    /** Programs declare UTF-8 or ASCII by habit, but a code page only if they use it. */
    private static final EncodingDetector DECLARED = only(
            guess -> !guess.getCharset().name().matches("UTF-.*|US-ASCII"),
            firstOf(new MetadataCharsetDetector(), new HtmlEncodingDetector()));

    /** Left to itself, Mojibuster takes a list of prices for Thai, Greek or Chinese, and ICU a binary file for UTF-16. */
    private static final EncodingDetector GUESSED = bestOf(
            new OverrideEncodingDetector(Charset.forName("windows-1252")),
            only(guess -> guess.getCharset().name().matches("windows-(?!1253).*|Shift_JIS"), MOJIBUSTER),
            only(guess -> !guess.getCharset().name().startsWith("UTF"), icu()));

    /**
     * The replacement character, a control code in a letter's place, and what Windows-1252 makes of a word in another alphabet,
     * or of a Polish or DOS letter inside a word. "Nããããão" is no such word.
     */
    private static final Pattern GARBLED = Pattern.compile(
            "[\\uFFFD\\x80-\\x84\\x86-\\x9F]|(?<!\\p{L})[À-ÿ&&[^×÷]]{6}|\\p{Ll}{2}[³¿]\\p{Ll}{2}|\\p{L}‡\\p{L}");

    private TextDecoder() {}

    /** What a page or a mail declares counts unless its bytes prove it wrong. */
    public static Reader open(InputStream bytes, @Nullable String declared) throws IOException {
        Metadata hints = new Metadata();
        hints.set(HttpHeaders.CONTENT_ENCODING, declared);
        return open(bytes, hints, firstOf(PROVED, MOSTLY_UTF_8, DECLARED, GUESSED));
    }

    /** A page inside a record declares nothing about the file. */
    public static Reader openJson(InputStream bytes) throws IOException {
        return open(bytes, new Metadata(), firstOf(PROVED, MOSTLY_UTF_8, GUESSED));
    }

    public static Reader openAs(InputStream bytes, Charset chosen) throws IOException {
        return open(bytes, new Metadata(), new OverrideEncodingDetector(chosen));
    }

    public static String read(InputStream bytes, @Nullable String declared) throws IOException {
        try (Reader text = open(bytes, declared)) {
            return IOUtils.toString(text);
        }
    }

    public static boolean looksGarbled(String text) {
        return GARBLED.matcher(text).find();
    }

    /** The escape character is left out, since a log has it for its colours. */
    public static boolean looksBinary(String text) {
        long controls = text.chars()
                .filter(unit -> unit < ' ' && unit != '\u001B' && !Character.isWhitespace(unit))
                .count();
        return controls > 1 && controls > text.length() * BINARY_CONTROL_SHARE;
    }

    private static Reader open(InputStream bytes, Metadata hints, EncodingDetector detector) throws IOException {
        try {
            return new AutoDetectReader(TikaInputStream.get(bytes), hints, firstOf(new BOMDetector(), detector));
        } catch (TikaException e) {
            throw new IOException("its encoding is not known", e);
        }
    }

    private static EncodingDetector firstOf(EncodingDetector... detectors) {
        return new CompositeEncodingDetector(List.of(detectors));
    }

    private static EncodingDetector bestOf(EncodingDetector... candidates) {
        JunkFilterEncodingDetector judge = new JunkFilterEncodingDetector();
        judge.setReadLimit(SAMPLE_BYTES);
        return new CompositeEncodingDetector(List.of(ArrayUtils.add(candidates, judge)));
    }

    /** Only its first guess is worth judging. */
    private static EncodingDetector icu() {
        Icu4jEncodingDetector.Config sample = new Icu4jEncodingDetector.Config();
        sample.setMarkLimit(SAMPLE_BYTES);
        sample.setStripMarkup(true);
        EncodingDetector ranking = new Icu4jEncodingDetector(sample);
        return (bytes, hints, context) ->
                ranking.detect(bytes, hints, context).stream().limit(1).toList();
    }

    private static EncodingDetector only(Predicate<EncodingResult> kept, EncodingDetector detector) {
        return (bytes, hints, context) ->
                detector.detect(bytes, hints, context).stream().filter(kept).toList();
    }

    private static EncodingDetector mojibuster() {
        try {
            return new MojibusterEncodingDetector();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
