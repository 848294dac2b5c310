package dev.lastro.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReadingTest {

    @Test
    void anOverlongLineIsDroppedAndTheNextKeepsItsNumber() throws IOException {
        LineReader lines =
                new LineReader(new ByteArrayInputStream(("x".repeat(200_000) + "\nshort").getBytes(UTF_8)), 10, null);

        assertThat(lines.next()).isEqualTo(new LineReader.Numbered(1, null, 200_001));
        assertThat(lines.next()).isEqualTo(new LineReader.Numbered(2, "short", 5));
        assertThat(lines.next()).isNull();
    }
}
