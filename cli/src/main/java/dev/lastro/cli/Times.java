package dev.lastro.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Lengths of time and moments, as people type them. */
final class Times {

    private static final Pattern SPAN = Pattern.compile("(\\d{1,6})([smhd])");

    private Times() {}

    /** {@code 90s}, {@code 15m}, {@code 2h} or {@code 7d}. */
    static final class Span implements ITypeConverter<Duration> {

        @Override
        public Duration convert(String text) {
            Matcher span = SPAN.matcher(text);
            if (!span.matches()) {
                throw new TypeConversionException("'" + text + "' is not a length of time such as 90s, 15m, 2h or 7d");
            }
            return Duration.parse((span.group(2).equals("d") ? "P" : "PT") + text);
        }
    }

    /** A span back from now, the start of a day in UTC, or a time with its zone. */
    static final class Moment implements ITypeConverter<Instant> {

        @Override
        public Instant convert(String text) {
            if (SPAN.matcher(text).matches()) {
                return Instant.now().minus(new Span().convert(text));
            }
            try {
                return OffsetDateTime.parse(text.contains("T") ? text : text + "T00:00:00Z")
                        .toInstant();
            } catch (DateTimeParseException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time such as 2h (ago), 2030-01-31 or 2030-01-31T12:00:00Z");
            }
        }
    }
}
