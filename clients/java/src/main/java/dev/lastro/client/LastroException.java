package dev.lastro.client;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A call that failed. Catch {@link RequestRefusedException} to tell the API's refusals apart by their codes. */
public abstract sealed class LastroException extends RuntimeException
        permits RequestRefusedException, NoReplyException, UnexpectedReplyException {
    LastroException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Whether the same request may succeed later. The client's own retries have been spent by now. */
    public abstract boolean isRetryable();

    /** How long the server asked its caller to stay away; zero if it did not say. */
    public Duration retryAfter() {
        return Duration.ZERO;
    }
}
