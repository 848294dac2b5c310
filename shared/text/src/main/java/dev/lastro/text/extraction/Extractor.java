package dev.lastro.text.extraction;

import dev.lastro.text.extraction.ocr.ScanReader;
import dev.lastro.text.extraction.ocr.Tesseract;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Extracts text from files. A hung thread cannot be killed and a full heap takes everything with it, so the parsers run
 * in child processes. One is started only when a file finds no idle one, and serves until a file is too much for it.
 *
 * <p>Bulk files leave one process to the others, so that somebody who waits for a file finds a parser free, and warm.
 */
public final class Extractor implements AutoCloseable {

    /** To be raised when files would yield a better text, so that one which is sent again is extracted again. */
    public static final int REVISION = 1;

    /**
     * The bounds on extraction.
     *
     * @param processes how many files are parsed at once
     * @param heapBytes of each process
     * @param textBytes the most text that a file may yield, in UTF-8
     * @param ocrInstaller a program that installs Tesseract, if there is one
     */
    public record Settings(
            int processes,
            long heapBytes,
            int textBytes,
            Tesseract ocr,
            @Nullable String ocrInstaller) {}

    /** A file's bytes, which need not fit in memory. */
    @FunctionalInterface
    public interface Bytes {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Settings settings;
    private final OcrProvider ocr;
    private final Semaphore places;
    private final Semaphore bulkPlaces;
    private final AtomicReference<@Nullable ParserProcess> reserved = new AtomicReference<>();
    private final Deque<ParserProcess> idle = new ConcurrentLinkedDeque<>();
    private final Set<ParserProcess> running = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    public Extractor(Settings settings, Clock clock) {
        this.ocr = new OcrProvider(settings.ocr(), settings.ocrInstaller(), clock);
        this.settings = settings;
        this.places = new Semaphore(settings.processes(), true);
        this.bulkPlaces = new Semaphore(Math.max(1, settings.processes() - 1), true);
    }

    /** Waits for a parser, and gives it the file. One with a scanned page comes back as {@link Extraction.NeedsOcr}. */
    public Extraction extract(ParseRequest request, Bytes file) throws InterruptedException {
        return extract(
                new ParserProtocol.Task(request, ScanReader.Mode.DEFER), file, /* urgent= */ settings.processes() > 1);
    }

    /** The same for a file that can wait, scans included. It lines up apart, so that it is never ahead of one that cannot. */
    public Extraction extractInBulk(ParseRequest request, Bytes file) throws InterruptedException {
        Extraction result = extractInBulk(request, file, ocr.wasFound() ? ScanReader.Mode.READ : ScanReader.Mode.DEFER);
        return result instanceof Extraction.NeedsOcr
                ? extractInBulk(request, file, ocr.provide() ? ScanReader.Mode.READ : ScanReader.Mode.SKIP)
                : result;
    }

    private Extraction extractInBulk(ParseRequest request, Bytes file, ScanReader.Mode scans)
            throws InterruptedException {
        bulkPlaces.acquire();
        try {
            return extract(new ParserProtocol.Task(request, scans), file, /* urgent= */ false);
        } finally {
            bulkPlaces.release();
        }
    }

    private Extraction extract(ParserProtocol.Task task, Bytes file, boolean urgent) throws InterruptedException {
        places.acquire();
        try {
            Extraction result = parse(take(urgent), task, file, urgent);
            return closed && result instanceof Extraction.Crashed
                    ? new Extraction.Unavailable("The worker is stopping")
                    : result;
        } catch (IOException e) {
            return new Extraction.Unavailable("No parser is available: " + e.getMessage());
        } finally {
            places.release();
        }
    }

    @Override
    public void close() {
        closed = true;
        running.forEach(this::discard);
    }

    private Extraction parse(ParserProcess parser, ParserProtocol.Task task, Bytes file, boolean urgent)
            throws IOException, InterruptedException {
        try {
            return parser.parse(task, file);
        } finally {
            if (!parser.isAlive() || closed) {
                discard(parser);
            } else if (!urgent || !reserved.compareAndSet(null, parser)) {
                idle.push(parser);
            }
        }
    }

    private ParserProcess take(boolean urgent) throws IOException, InterruptedException {
        ParserProcess first = urgent ? reserved.getAndSet(null) : null;
        for (ParserProcess parser = first != null ? first : idle.poll(); parser != null; parser = idle.poll()) {
            if (parser.isAlive()) {
                return parser;
            }
            discard(parser);
        }
        ParserProcess started = ParserProcess.start(settings);
        running.add(started);
        return started;
    }

    private void discard(ParserProcess parser) {
        running.remove(parser);
        parser.close();
    }
}
