package dev.lastro.text.decoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.detect.OverrideEncodingDetector;
import org.apache.tika.detect.html.HtmlEncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.junkdetect.JunkFilterEncodingDetector;
import org.jspecify.annotations.Nullable;

/** Tika's reader, which finds the encoding and drops a byte order mark. */
public final class TextDecoder {

    /** An encoding is told from this many bytes. Tika's own 16 kB miss an accent that comes later. */
    private static final int SAMPLE_BYTES = 8 << 20;

    private static final float NO_EVIDENCE = 0.1f;

    /** Random bytes have twice this share of control characters, and text has almost none. */
    private static final double BINARY_CONTROL_SHARE = 0.05;

    /** A byte order mark decides. Without one, the last detector chooses among what the others propose. */
    private static final EncodingDetector DETECTORS = new CompositeEncodingDetector(List.of(
            new BOMDetector(),
            new CompositeEncodingDetector(List.of(
                    new MetadataCharsetDetector(),
                    new HtmlEncodingDetector(),
                    onLargeSample(),
                    new JunkFilterEncodingDetector()))));

    private TextDecoder() {}

    /**
     * For text that may name its own encoding, as a page or a mail does.
     *
     * @param declared which the bytes can still prove wrong
     */
    public static Reader open(InputStream bytes, @Nullable String declared) throws IOException {
        Metadata hints = new Metadata();
        hints.set(HttpHeaders.CONTENT_ENCODING, declared);
        return open(bytes, hints, DETECTORS);
    }

    /** For an encoding that a user has chosen. Only a byte order mark overrules it. */
    public static Reader openAs(InputStream bytes, Charset chosen) throws IOException {
        return open(
                bytes,
                new Metadata(),
                new CompositeEncodingDetector(List.of(new BOMDetector(), new OverrideEncodingDetector(chosen))));
    }

    public static String read(InputStream bytes, @Nullable String declared) throws IOException {
        try (Reader text = open(bytes, declared)) {
            return IOUtils.toString(text);
        }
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
            return new AutoDetectReader(TikaInputStream.get(bytes), hints, detector);
        } catch (TikaException e) {
            throw new IOException("its encoding is not known", e);
        }
    }

    private static EncodingResult utf8(EncodingResult.ResultType type) {
        return new EncodingResult(UTF_8, 1, UTF_8.name(), type);
    }

    /** UTF-8 stays a candidate after a few stray bytes, and for whatever follows a sample that is all ASCII. */
    private static EncodingDetector onLargeSample() {
        try {
            MojibusterEncodingDetector model = new MojibusterEncodingDetector();
            return (bytes, hints, context) -> {
                bytes.mark(SAMPLE_BYTES);
                byte[] sample = bytes.readNBytes(SAMPLE_BYTES);
                bytes.reset();
                boolean isPlainSoFar = sample.length == SAMPLE_BYTES
                        && IntStream.range(0, SAMPLE_BYTES).allMatch(at -> sample[at] > 0);
                List<EncodingResult> found = isPlainSoFar
                        ? List.of(utf8(EncodingResult.ResultType.STRUCTURAL))
                        : model.detect(sample, hints);
                boolean isAGuess = found.stream()
                        .allMatch(result -> result.getResultType() == EncodingResult.ResultType.STATISTICAL
                                && result.getConfidence() > NO_EVIDENCE);
                return isAGuess
                        ? Stream.concat(found.stream(), Stream.of(utf8(EncodingResult.ResultType.STATISTICAL)))
                                .toList()
                        : found;
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
