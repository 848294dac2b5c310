package dev.lastro.cli.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import org.junit.jupiter.api.Test;

class ReadingTest {

    @Test
    void anOverlongLineIsDroppedAndTheNextKeepsItsNumber() throws IOException {
        LineReader lines = new LineReader(new StringReader("x".repeat(200_000) + "\nshort"), 10);

        assertThat(lines.next()).isEqualTo(new LineReader.Numbered(1, null, 200_001));
        assertThat(lines.next()).isEqualTo(new LineReader.Numbered(2, "short", 5));
        assertThat(lines.next()).isNull();
    }
}
