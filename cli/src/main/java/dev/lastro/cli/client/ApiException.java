package dev.lastro.cli.client;

import java.time.Duration;
import java.util.Set;

/** A request that the server refused or never answered. */
public final class ApiException extends CliException {

    static final int NO_ANSWER = 0;

    private static final int BAD_REQUEST = 400;
    private static final int CONTENT_TOO_LARGE = 413;
    private static final Set<Integer> PASSING = Set.of(NO_ANSWER, 429, 502, 503, 504);

    private final int status;
    private final String code;
    private final Duration retryAfter;

    ApiException(String message, int status, String code, Duration retryAfter) {
        super(message);
        this.status = status;
        this.code = code;
        this.retryAfter = retryAfter;
    }

    public boolean hasCode(String expected) {
        return code.equals(expected);
    }

    public boolean wasAnswered() {
        return status != NO_ANSWER;
    }

    public boolean isInvalid() {
        return status == BAD_REQUEST;
    }

    public boolean isTooLarge() {
        return status == CONTENT_TOO_LARGE;
    }

    /** Whether the same request may succeed later. */
    public boolean mayPass() {
        return PASSING.contains(status);
    }

    /** Zero if the server named no time. */
    public Duration retryAfter() {
        return retryAfter;
    }
}
