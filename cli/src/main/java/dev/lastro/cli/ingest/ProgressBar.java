package dev.lastro.cli.ingest;

import dev.lastro.cli.terminal.Terminal;
import java.time.Duration;
import java.util.Locale;

/** The share of the input that has an outcome. Bytes, unlike documents, can be counted without reading them. */
final class ProgressBar {

    private static final int WIDTH = 24;
    private static final Duration REDRAW = Duration.ofMillis(100);

    private final Terminal terminal;
    private final long totalBytes;
    private long doneBytes;
    private long nextDraw = System.nanoTime();

    /** @param totalBytes zero if unknown, which leaves only the counts */
    ProgressBar(Terminal terminal, long totalBytes) {
        this.terminal = terminal;
        this.totalBytes = totalBytes;
    }

    void advance(long bytes, long done, long queued) {
        doneBytes += bytes;
        if (System.nanoTime() - nextDraw >= 0) {
            terminal.progress(bar() + String.format(Locale.ROOT, "%,d done, %,d queued", done, queued));
            nextDraw = System.nanoTime() + REDRAW.toNanos();
        }
    }

    private String bar() {
        if (totalBytes == 0) {
            return "";
        }
        double share = Math.min(1, (double) doneBytes / totalBytes);
        int filled = (int) (share * WIDTH);
        return String.format(
                Locale.ROOT, "[%s%s] %3d%%  ", "#".repeat(filled), "-".repeat(WIDTH - filled), (int) (share * 100));
    }
}
