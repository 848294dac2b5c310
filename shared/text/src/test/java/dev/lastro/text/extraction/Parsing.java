package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Cause;
import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.ocr.ScanReader;
import dev.lastro.text.extraction.ocr.Tesseract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;

/** Parses files in this process. */
final class Parsing {
    static final int LIMIT = 10_000;
    static final Duration AMPLE = Duration.ofMinutes(2);
    static final Tesseract TESSERACT =
            new Tesseract(System.getenv().getOrDefault("LASTRO_TEST_TESSERACT", "tesseract"), "eng+por+spa");

    private Parsing() {}

    static Extraction parse(String name, byte[] bytes) {
        return parse(new ParseRequest(name, false, AMPLE), bytes, ScanReader.Mode.SKIP);
    }

    static Extraction parse(ParseRequest request, byte[] bytes, ScanReader.Mode scans) {
        try {
            Path file = Files.write(Files.createTempFile("sample", ""), bytes);
            try {
                return new FileParser(LIMIT, new ScanReader(TESSERACT, scans, request.timeout(), Clock.systemUTC()))
                        .parse(file, request);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Text read(String name, byte[] bytes) {
        return assertThat(parse(name, bytes))
                .asInstanceOf(InstanceOfAssertFactories.type(Text.class))
                .actual();
    }

    static Text read(String name, String content) {
        return read(name, content.getBytes(UTF_8));
    }

    static String withNotes(String name, byte[] bytes) {
        return ((Text) parse(new ParseRequest(name, true, AMPLE), bytes, ScanReader.Mode.SKIP)).text();
    }

    static Cause cause(String name, byte[] bytes) {
        return ((Extraction.Refused) parse(name, bytes)).cause();
    }

    static List<Unread.Kind> warnings(Extraction text) {
        return ((Text) text).warnings().stream().map(Unread::kind).toList();
    }
}
