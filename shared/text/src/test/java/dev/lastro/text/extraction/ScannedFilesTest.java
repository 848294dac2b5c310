package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.AMPLE;
import static dev.lastro.text.extraction.Parsing.LIMIT;
import static dev.lastro.text.extraction.Parsing.parse;
import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.Parsing.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Cause;
import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.ocr.ScanReader;
import dev.lastro.text.extraction.ocr.Tesseract;
import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the real Tesseract. */
class ScannedFilesTest {
    private static final String NOTICE =
            "A devolução é gratuita durante trinta dias.\nAs bicicletas voltam limpas para a nossa loja.\nO dinheiro chega em uma semana.";

    private final DrawnPdf notice = new DrawnPdf().text(72, 200, "R", 14, NOTICE);

    @Test
    void onlyThePageWithNoTextLayerIsRecognised() throws IOException {
        Extraction read = parse(
                new ParseRequest("a.pdf", false, AMPLE),
                Samples.withScan(Samples.pdf(null, "Typed"), notice.picture()),
                ScanReader.Mode.READ);

        assertThat(((Text) read).text()).startsWith("Typed\fA devolução é gratuita durante trinta dias.");
        assertThat(warnings(read)).isEmpty();
    }

    @Test
    void aPictureOfATableOnItsSideKeepsItsColumns() throws IOException {
        notice.row(320, "Product|Small|Large")
                .row(338, "Helmet|250|360")
                .row(356, "Basket||480")
                .row(374, "Saddle|175|290");
        BufferedImage upright = notice.picture();
        AffineTransform turn = new AffineTransform(0, 1, -1, 0, upright.getHeight(), 0);
        BufferedImage turned =
                new AffineTransformOp(turn, AffineTransformOp.TYPE_NEAREST_NEIGHBOR).filter(upright, null);

        Extraction read = parse(
                new ParseRequest("photo", false, AMPLE),
                Samples.bytes(out -> ImageIO.write(turned, "png", out)),
                ScanReader.Mode.READ);

        assertThat(((Text) read).text())
                .containsSubsequence("trinta dias", "| Product | Small | Large |", "| Basket |  | 480 |");
    }

    @Test
    void withoutOcrAScanSaysHowToGetItAndAMixedFileWarns() throws IOException {
        assertThat(parse("a.pdf", Samples.withScan(Samples.pdf(null), notice.picture())))
                .isInstanceOfSatisfying(Extraction.Refused.class, refusal -> {
                    assertThat(refusal.cause()).isEqualTo(Cause.NO_TEXT);
                    assertThat(refusal.reason()).contains("Install Tesseract");
                });
        assertThat(read("a.pdf", Samples.withScan(Samples.pdf(null, "Typed"), notice.picture()))
                        .warnings())
                .singleElement()
                .satisfies(warning -> {
                    assertThat(warning.kind()).isEqualTo(Unread.Kind.OCR_UNAVAILABLE);
                    assertThat(warning.message()).contains("page 2");
                });
    }

    @Test
    void aFileOutOfTimeKeepsWhatWasRead() throws IOException {
        Extraction read = parse(
                new ParseRequest("a.pdf", false, Duration.ZERO),
                Samples.withScan(Samples.pdf(null, "Typed"), notice.picture()),
                ScanReader.Mode.READ);

        assertThat(((Text) read).text()).isEqualTo("Typed\f");
        assertThat(warnings(read)).containsExactly(Unread.Kind.OCR_INCOMPLETE);
    }

    @Test
    void aScanIsReadOnlyInBulkAndTheFirstOneInstallsTesseract(@TempDir Path folder) throws Exception {
        Path program = folder.resolve("tesseract");
        Path installer = Files.writeString(
                folder.resolve("install"),
                "#!/bin/sh\nln -s \"$(command -v '%s')\" '%s'\n".formatted(Parsing.TESSERACT.program(), program));
        assertThat(installer.toFile().setExecutable(true)).isTrue();
        Extractor.Bytes scan = out -> out.write(Samples.withScan(Samples.pdf(null), notice.picture()));
        ParseRequest request = new ParseRequest("a.pdf", false, AMPLE);

        try (Extractor extractor = new Extractor(
                new Extractor.Settings(
                        1, 256 << 20, LIMIT, new Tesseract(program.toString(), "por"), installer.toString()),
                Clock.systemUTC())) {
            assertThat(extractor.extract(request, scan)).isEqualTo(new Extraction.NeedsOcr());
            assertThat(program).doesNotExist();

            assertThat(((Text) extractor.extractInBulk(request, scan)).text()).contains("devolução");
        }
    }
}
