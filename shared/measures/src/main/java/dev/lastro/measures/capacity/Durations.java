package dev.lastro.measures.capacity;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lengths of time in a question about capacity. */
public final class Durations {

    public static final String EXPECTED = "a length of time above zero, such as 200ms, 1.5s, 5m or 1h";

    private static final Pattern SPAN = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?)(ms|s|m|h)");

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher span = SPAN.matcher(text);
        if (!span.matches()) {
            return Optional.empty();
        }
        Duration unit = switch (span.group(2)) {
            case "ms" -> Duration.ofMillis(1);
            case "s" -> Duration.ofSeconds(1);
            case "m" -> Duration.ofMinutes(1);
            default -> Duration.ofHours(1);
        };
        long nanos = Math.round(Double.parseDouble(span.group(1)) * unit.toNanos());
        return Optional.of(Duration.ofNanos(nanos)).filter(Duration::isPositive);
    }

    public static double seconds(Duration span) {
        return span.toNanos() / 1e9;
    }
}
