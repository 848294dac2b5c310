package dev.lastro.protocol;

/** A write's place in its document's history. The highest version wins; the two kinds cannot be compared. */
public record Version(long number, Kind kind) {

    /** The largest integer that JSON parsers in every language keep exact. */
    public static final long MAX = (1L << 53) - 1;

    public enum Kind {
        /** Chosen by the sender, such as a row's version column. */
        NUMBERED,
        /** The sender's clock, in microseconds since 1970. */
        CLOCK
    }

    public Version {
        if (number < 0 || number > MAX) {
            throw new InvalidWriteException("\"version\" must be from 0 to " + MAX + ", not " + number);
        }
    }

    public static Version numbered(long number) {
        return new Version(number, Kind.NUMBERED);
    }

    public static Version clock(long microseconds) {
        return new Version(microseconds, Kind.CLOCK);
    }
}
