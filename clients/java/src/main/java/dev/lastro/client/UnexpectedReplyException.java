package dev.lastro.client;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something answered that is not a Lastro API: a proxy on the way, or another server at that address. */
public final class UnexpectedReplyException extends LastroException {
    private final transient RawResponse response;

    UnexpectedReplyException(String url, RawResponse response, @Nullable Throwable cause) {
        super("HTTP " + response.status() + " from " + url + ", and not in Lastro's words", cause);
        this.response = response;
    }

    public RawResponse response() {
        return response;
    }

    @Override
    public boolean isRetryable() {
        return response.isTemporaryFailure();
    }

    @Override
    public Duration retryAfter() {
        return response.retryAfter();
    }
}
