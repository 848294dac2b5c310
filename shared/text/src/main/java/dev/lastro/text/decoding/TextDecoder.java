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

    /** Tika takes plain ASCII for Windows-1252, and leaves UTF-8 out once a text has two stray bytes. */
    private static final EncodingDetector UTF_8_FIRST =
            (bytes, hints, context) -> List.of(new EncodingResult(UTF_8, 1));

    /** Tika's judge would take a short text in valid UTF-8, such as "Número", for Windows-1252 now and then. */
    private static final EncodingDetector VALID_UTF_8 = (bytes, hints, context) ->
            StructuralEncodingRules.checkUtf8(AdaptiveProbe.read(bytes, SAMPLE_BYTES, SAMPLE_BYTES))
                            == StructuralEncodingRules.Utf8Result.LIKELY_UTF8
                    ? List.of(new EncodingResult(UTF_8, 1))
                    : List.of();

    private static final EncodingDetector MOJIBUSTER = mojibuster();

    /** The judge would also overrule what the bytes prove, and take UTF-16 for UTF-8 that is full of zeros. */
    private static final EncodingDetector PROVED =
            only(guess -> guess.getResultType() == EncodingResult.ResultType.STRUCTURAL, MOJIBUSTER);

    /** Code pages that few files have, and in which Tika's judge prefers a lone "€" or "£" as a letter. */
    private static final String RARE = "IBM.*|x-.*Mac.*|ISO-8859-.*";

    /** A second vote for Windows-1252 would tip UTF-8 records with one stray line to it. */
    private static final String WESTERN = "ISO-8859-1|windows-1252";

    private static final EncodingDetector ANY_TEXT = bestOf(
            new MetadataCharsetDetector(), new HtmlEncodingDetector(), UTF_8_FIRST, without(RARE, MOJIBUSTER), icu());

    /** Left to themselves, Mojibuster takes Portuguese records from Windows for Chinese, and ICU for Romanian. */
    private static final EncodingDetector JSON = bestOf(
            new OverrideEncodingDetector(UTF_8),
            new OverrideEncodingDetector(Charset.forName("windows-1252")),
            without(WESTERN, icu()));

    /**
     * The replacement character, a control code in a letter's place, and what Windows-1252 makes of a word in another alphabet,
     * or of a Polish letter inside a word. "Nããããão" is no such word.
     */
    private static final Pattern GARBLED =
            Pattern.compile("[\\uFFFD\\x80-\\x84\\x86-\\x9F]|(?<!\\p{L})[À-ÿ&&[^×÷]]{6}|\\p{Ll}{2}[³¿]\\p{Ll}{2}");

    private TextDecoder() {}

    /** What a page or a mail declares can still be proved wrong by its bytes. */
    public static Reader open(InputStream bytes, @Nullable String declared) throws IOException {
        Metadata hints = new Metadata();
        hints.set(HttpHeaders.CONTENT_ENCODING, declared);
        return open(bytes, hints, ANY_TEXT);
    }

    public static Reader openJson(InputStream bytes) throws IOException {
        return open(bytes, new Metadata(), JSON);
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
            return new AutoDetectReader(
                    TikaInputStream.get(bytes),
                    hints,
                    new CompositeEncodingDetector(List.of(new BOMDetector(), detector)));
        } catch (TikaException e) {
            throw new IOException("its encoding is not known", e);
        }
    }

    private static EncodingDetector bestOf(EncodingDetector... candidates) {
        JunkFilterEncodingDetector judge = new JunkFilterEncodingDetector();
        judge.setReadLimit(SAMPLE_BYTES);
        return new CompositeEncodingDetector(List.of(
                VALID_UTF_8, PROVED, new CompositeEncodingDetector(List.of(ArrayUtils.add(candidates, judge)))));
    }

    /** It knows fewer code pages than Mojibuster, but is surer of a short text. Only its first guess is worth judging. */
    private static EncodingDetector icu() {
        Icu4jEncodingDetector.Config sample = new Icu4jEncodingDetector.Config();
        sample.setMarkLimit(SAMPLE_BYTES);
        sample.setStripMarkup(true);
        EncodingDetector ranking = new Icu4jEncodingDetector(sample);
        return (bytes, hints, context) ->
                ranking.detect(bytes, hints, context).stream().limit(1).toList();
    }

    private static EncodingDetector without(String charsets, EncodingDetector detector) {
        return only(guess -> !guess.getCharset().name().matches(charsets), detector);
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
