package dev.lastro.cli.terminal;

/** Ends a command with a message and an exit code, and no stack trace. */
public final class CliException extends RuntimeException {

    public static final int FAILURE = 1;
    public static final int MISUSE = 2;

    private final int exitCode;

    public CliException(String message) {
        this(message, FAILURE);
    }

    private CliException(String message, int exitCode) {
        super(message);
        this.exitCode = exitCode;
    }

    public static CliException misuse(String message) {
        return new CliException(message, MISUSE);
    }

    public int exitCode() {
        return exitCode;
    }
}
