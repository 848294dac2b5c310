package dev.lastro.client;

import static java.util.Objects.requireNonNullElse;

import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.TimeoutException;

/** The connection failed, the time ran out, or the thread was interrupted. */
public final class NoReplyException extends LastroException {
    NoReplyException(String url, Throwable cause) {
        super("No answer from " + url + ": " + describe(cause), cause);
    }

    /** False only if no connection was made. Otherwise the request may have taken effect. */
    public boolean mayHaveArrived() {
        return !(getCause() instanceof ConnectException || getCause() instanceof HttpConnectTimeoutException);
    }

    @Override
    public boolean isRetryable() {
        return !(getCause() instanceof InterruptedException);
    }

    /** The JDK gives most of these no message. */
    private static String describe(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "the host is unknown";
            }
        }
        return switch (failure) {
            case TimeoutException e -> "the time ran out";
            case InterruptedException e -> "the wait was interrupted";
            case ConnectException e -> requireNonNullElse(e.getMessage(), "cannot connect");
            default -> requireNonNullElse(failure.getMessage(), failure.toString());
        };
    }
}
