package dev.lastro.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Set;

/** A reply as it came, of any status. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record RawResponse(int status, HttpHeaders headers, byte[] body) {
    private static final Set<Integer> TEMPORARY = Set.of(429, 502, 503, 504);

    public String text() {
        return new String(body, UTF_8);
    }

    /** Whether the status is one of the 200s. */
    public boolean isSuccess() {
        return status / 100 == 2;
    }

    boolean isTemporaryFailure() {
        return TEMPORARY.contains(status);
    }

    /** Lastro gives seconds, and a proxy may give a date. */
    Duration retryAfter() {
        String value = headers.firstValue("Retry-After").orElse("0");
        try {
            Duration wait = value.matches("\\d{1,9}")
                    ? Duration.ofSeconds(Long.parseLong(value))
                    : Duration.between(Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from));
            return wait.isNegative() ? Duration.ZERO : wait;
        } catch (DateTimeParseException e) {
            return Duration.ZERO;
        }
    }
}
