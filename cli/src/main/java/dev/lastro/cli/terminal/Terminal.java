package dev.lastro.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Results go to standard output; notes, errors and progress to standard error. */
public final class Terminal {

    private static final String ERASE_LINE = "\r\033[K";
    private static final int STDOUT = 1;
    private static final int STDERR = 2;

    private final PrintWriter out;
    private final PrintWriter err;
    private final @Nullable PrintStream redirectedOut;
    private final boolean showsProgress;
    private boolean progressIsShown;

    /** @param redirectedOut standard output as bytes, if it is known not to be a terminal */
    public Terminal(PrintWriter out, PrintWriter err, @Nullable PrintStream redirectedOut, boolean showsProgress) {
        this.out = out;
        this.err = err;
        this.redirectedOut = redirectedOut;
        this.showsProgress = showsProgress;
    }

    public static Terminal ofProcess() {
        return new Terminal(
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                isTerminal(STDOUT) ? null : System.out,
                isTerminal(STDERR) && !"dumb".equals(System.getenv("TERM")));
    }

    public Terminal notesOnly() {
        return new Terminal(err, err, null, showsProgress);
    }

    public void print(String line) {
        writeLine(out, line);
    }

    /** Adds to the results without ending the line. */
    public void append(String text) {
        out.print(Stream.of(text.split("\n", -1))
                .map(SafeText::line)
                .collect(Collectors.joining(System.lineSeparator())));
        out.flush();
    }

    public void note(String line) {
        writeLine(err, line);
    }

    /** Byte for byte into a file or a pipe, and as safe text anywhere else. */
    public void printBytes(byte[] bytes) {
        if (redirectedOut == null) {
            new String(bytes, UTF_8).lines().forEach(this::print);
        } else {
            redirectedOut.writeBytes(bytes);
            redirectedOut.flush();
        }
    }

    public boolean showsProgress() {
        return showsProgress;
    }

    /** Draws over the last progress line. Whatever is printed next erases it. */
    public void progress(String line) {
        if (showsProgress) {
            err.print(ERASE_LINE + SafeText.line(line));
            err.flush();
            progressIsShown = true;
        }
    }

    private void writeLine(PrintWriter writer, String line) {
        if (progressIsShown) {
            err.print(ERASE_LINE);
            err.flush();
            progressIsShown = false;
        }
        writer.println(SafeText.line(line));
        writer.flush();
    }

    /** Java can only tell whether input and output are both a terminal. Linux tells for each stream. */
    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal() needs Java 22.
    private static boolean isTerminal(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") || device.equals("/dev/console");
        } catch (IOException e) {
            return System.console() != null;
        }
    }
}
