package dev.lastro.cli.terminal;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;

/** Shows how far some work is, on a terminal, ten times a second at most. */
public final class ProgressBar {

    private static final int WIDTH = 24;
    private static final Duration REDRAW = Duration.ofMillis(100);

    private final Terminal terminal;
    private long nextDraw = System.nanoTime();

    public ProgressBar(Terminal terminal) {
        this.terminal = terminal;
    }

    /** A total of zero is an unknown one, which leaves only the caption. */
    public void draw(long done, long total, Supplier<String> caption) {
        if (System.nanoTime() - nextDraw >= 0) {
            terminal.progress((total == 0 ? "" : bar(Math.min(1, (double) done / total))) + caption.get());
            nextDraw = System.nanoTime() + REDRAW.toNanos();
        }
    }

    private static String bar(double share) {
        int filled = (int) (share * WIDTH);
        return String.format(
                Locale.ROOT, "[%s%s] %3d%%  ", "#".repeat(filled), "-".repeat(WIDTH - filled), (int) (share * 100));
    }
}
