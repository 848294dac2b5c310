package dev.lastro.text.extraction.ocr;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.layout.PrintedPage;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads the scanned pages of one file while its time lasts, and reports those that it could not. */
public final class ScanReader {

    public static final int DOTS_AN_INCH = 300;

    /** A page of A3. A larger one is read at fewer dots, which bounds Tesseract's memory. */
    public static final int MAX_PIXELS = 18_000_000;

    private static final String HOW_TO_GET_OCR =
            "Install Tesseract where the workers run, or set lastro.files.ocr.program, and send the file again";

    private static final double LEAST_SURE = 70;
    private static final int MAX_PAGES_NAMED = 12;

    /** What is to be done about a scanned page. */
    public enum Mode {
        READ,
        /** Give up the file with an {@link OcrNeededException}. */
        DEFER,
        /** There is no Tesseract. */
        SKIP
    }

    /** Drawn only if it is going to be read. */
    @FunctionalInterface
    public interface Picture {
        BufferedImage draw() throws IOException;
    }

    private final Tesseract tesseract;
    private final Mode mode;
    private final Instant deadline;
    private final Clock clock;
    private final Map<Unread.Kind, List<Integer>> unread = new EnumMap<>(Unread.Kind.class);

    public ScanReader(Tesseract tesseract, Mode mode, Duration time, Clock clock) {
        this.tesseract = tesseract;
        this.mode = mode;
        this.deadline = clock.instant().plus(time);
        this.clock = clock;
    }

    /** Empty if it gave no words. The page's number counts from 1. */
    public Optional<PrintedPage> read(int number, Picture picture) throws IOException {
        if (mode == Mode.DEFER) {
            throw new OcrNeededException();
        }
        Optional<RecognisedPage> found =
                mode == Mode.READ && clock.instant().isBefore(deadline) ? recognise(picture.draw()) : Optional.empty();
        if (found.isEmpty() || found.get().confidence() < LEAST_SURE) {
            Unread.Kind kind = mode == Mode.SKIP
                    ? Unread.Kind.OCR_UNAVAILABLE
                    : found.isEmpty() ? Unread.Kind.OCR_INCOMPLETE : Unread.Kind.OCR_UNCERTAIN;
            unread.computeIfAbsent(kind, any -> new ArrayList<>()).add(number);
        }
        return found.map(RecognisedPage::page).filter(page -> !page.words().isEmpty());
    }

    /** Warns of the pages since the last report. */
    public void report(ExtractedDocument document) {
        unread.forEach((kind, pages) -> document.warn(
                kind,
                switch (kind) {
                    case OCR_UNAVAILABLE ->
                        "There is no OCR to read the scan on " + named(pages) + ". " + HOW_TO_GET_OCR;
                    case OCR_INCOMPLETE ->
                        "OCR failed or ran out of time on " + named(pages)
                                + ". Check lastro.files.ocr.languages or raise lastro.files.timeout, and send the file again";
                    default -> "OCR found no text, or is unsure of it, on " + named(pages);
                }));
        unread.clear();
    }

    private Optional<RecognisedPage> recognise(BufferedImage image) {
        try {
            return tesseract
                    .recognise(image, Duration.between(clock.instant(), deadline))
                    .map(table -> RecognisedPage.of(table, image.getWidth(), image.getHeight()));
        } catch (IOException cannotBeRun) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    private static String named(List<Integer> pages) {
        String first =
                pages.stream().limit(MAX_PAGES_NAMED).map(String::valueOf).collect(Collectors.joining(", "));
        return (pages.size() == 1 ? "page " : "pages ")
                + first
                + (pages.size() > MAX_PAGES_NAMED ? " and " + (pages.size() - MAX_PAGES_NAMED) + " more" : "");
    }
}
