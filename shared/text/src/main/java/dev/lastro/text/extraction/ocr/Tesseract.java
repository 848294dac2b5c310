package dev.lastro.text.extraction.ocr;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * The program, run once for each page.
 *
 * @param program its path, or its name on the PATH
 * @param languages its own names for them, such as {@code eng+por}
 */
public record Tesseract(String program, String languages) {

    private static final Duration ANSWERS_WITHIN = Duration.ofSeconds(30);

    /** Finds the page's orientation and its blocks. */
    private static final String PAGE_MODE = "1";

    public boolean isInstalled() throws InterruptedException {
        try {
            return run(ANSWERS_WITHIN, "--version");
        } catch (IOException missing) {
            return false;
        }
    }

    /** Its table of the page's words; empty if it failed, or ran out of time. */
    Optional<String> recognise(BufferedImage page, Duration timeout) throws IOException, InterruptedException {
        // It is given a picture of our own making: it would take a file that it cannot read for a list of paths and
        // URLs.
        Path picture = Files.createTempFile("page", ".bmp");
        Path words = Path.of(picture + ".tsv");
        try {
            ImageIO.write(page, "bmp", picture.toFile());
            boolean done = run(
                    timeout,
                    picture.toString(),
                    picture.toString(),
                    "-l",
                    languages,
                    "--psm",
                    PAGE_MODE,
                    "--dpi",
                    String.valueOf(ScanReader.DOTS_AN_INCH),
                    "-c",
                    "tessedit_create_tsv=1",
                    "-c",
                    "min_characters_to_try=20");
            return done ? Optional.of(Files.readString(words)) : Optional.empty();
        } finally {
            Files.deleteIfExists(picture);
            Files.deleteIfExists(words);
        }
    }

    private boolean run(Duration timeout, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // A parser is one core's worth of work.
        command.environment().put("OMP_THREAD_LIMIT", "1");
        Process process = command.start();
        try {
            return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
