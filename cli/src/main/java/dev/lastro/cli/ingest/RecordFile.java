package dev.lastro.cli.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastro.text.decoding.TextDecoder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stream of records, whose first character says more about its form than its name does. */
final class RecordFile {

    private static final int OPENING_BYTES = 1_024;

    /** White space, and the bytes of byte order marks and of UTF-16's padding. */
    private static final byte[] FILLER = " \t\r\n\0\u00EF\u00BB\u00BF\u00FE\u00FF".getBytes(ISO_8859_1);

    private final BufferedInputStream in;
    private final int opening;
    private final boolean isPipe;

    RecordFile(InputStream source, boolean isPipe) throws IOException {
        this.isPipe = isPipe;
        in = new BufferedInputStream(source);
        in.mark(OPENING_BYTES);
        int next = in.read();
        for (int read = 1; read < OPENING_BYTES && next >= 0 && isFiller((byte) next); read++) {
            next = in.read();
        }
        opening = next;
        in.reset();
    }

    boolean isArray() {
        return opening == '[';
    }

    /**
     * Reads to the end.
     *
     * @param betweenLines is given a way to ask whether more JSON lines can be read without waiting
     */
    void read(Format named, IngestSettings.Reading reading, RecordSink sink, Consumer<BooleanSupplier> betweenLines)
            throws IOException {
        Charset chosen = reading.encoding();
        if (named == Format.CSV && opening != '{' && !isArray()) {
            CsvRecords.read(
                    chosen == null ? TextDecoder.open(in, null) : TextDecoder.openAs(in, chosen),
                    reading.columns(),
                    sink);
        } else if (named == Format.JSON || isArray()) {
            JsonRecords.readValues(openJson(chosen), sink);
        } else {
            Reader text = isPipe && chosen == null ? PipedText.open(in) : openJson(chosen);
            LineReader lines = new LineReader(text, DocumentDispatcher.MAX_DOCUMENT_BYTES);
            JsonRecords.readLines(lines, sink, () -> betweenLines.accept(lines::ready));
        }
    }

    private Reader openJson(@Nullable Charset chosen) throws IOException {
        return chosen != null ? TextDecoder.openAs(in, chosen) : TextDecoder.openJson(in);
    }

    private static boolean isFiller(byte candidate) {
        for (byte filler : FILLER) {
            if (filler == candidate) {
                return true;
            }
        }
        return false;
    }
}
