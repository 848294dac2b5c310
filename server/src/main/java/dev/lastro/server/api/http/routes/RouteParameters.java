package dev.lastro.server.api.http.routes;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.WriteOptions;
import dev.lastro.protocol.Lane;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.http.PercentEncoding;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the parameters that Spring's own binding would get wrong, or refuse without saying why. */
final class RouteParameters {
    /** {@code /v1/collections/NAME/documents/ID} splits into these, the first of which is empty. */
    private static final int SEGMENTS = 6;

    /** And {@code /v1/tenants/NAME} into these. */
    private static final int TENANT_SEGMENTS = 4;

    private static final Duration MAX_WAIT = Duration.ofMinutes(2);
    private static final Pattern WAIT = Pattern.compile("(\\d{1,9})(ms|s|m)?");

    private RouteParameters() {}

    static String documentId(HttpServletRequest request) {
        return restOfPath(request, SEGMENTS, "document's id");
    }

    static String tenant(HttpServletRequest request) {
        return restOfPath(request, TENANT_SEGMENTS, "tenant's name");
    }

    /** From the raw URI, as path matching would drop a name's semicolons and double slashes. */
    private static String restOfPath(HttpServletRequest request, int count, String what) {
        String[] segments = request.getRequestURI()
                .substring(request.getContextPath().length())
                .split("/", count);
        if (segments.length < count || segments[count - 1].isEmpty()) {
            throw ApiException.invalid("The path must end in the " + what);
        }
        return PercentEncoding.decode("The " + what, segments[count - 1]);
    }

    static WriteOptions writeOptions(@Nullable String wait, @Nullable String lane) {
        if (lane != null && Lane.named(lane).isEmpty()) {
            throw ApiException.invalid("\"lane\" must be bulk or live");
        }
        return new WriteOptions(waitTime(wait), Lane.BULK.routingKey().equals(lane));
    }

    static Duration waitTime(@Nullable String wait) {
        Matcher parts = WAIT.matcher(requireNonNullElse(wait, "0"));
        if (parts.matches()) {
            ChronoUnit unit = switch (requireNonNullElse(parts.group(2), "s")) {
                case "ms" -> ChronoUnit.MILLIS;
                case "m" -> ChronoUnit.MINUTES;
                default -> ChronoUnit.SECONDS;
            };
            Duration time = Duration.of(Long.parseLong(parts.group(1)), unit);
            if (time.compareTo(MAX_WAIT) <= 0) {
                return time;
            }
        }
        throw ApiException.invalid("\"wait\" must be a time such as 30s or 500ms, and at most 120s");
    }

    static @Nullable LocalDate day(String name, @Nullable String text) {
        String advice = "\"" + name + "\" must be a day such as 2030-01-31";
        try {
            LocalDate day = text == null ? null : LocalDate.parse(text);
            // The parser takes years so early that no period can be counted back from them.
            if (day != null && day.getYear() < 0) {
                throw ApiException.invalid(advice);
            }
            return day;
        } catch (DateTimeParseException e) {
            throw ApiException.invalid(advice);
        }
    }
}
