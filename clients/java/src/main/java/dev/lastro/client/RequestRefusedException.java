package dev.lastro.client;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Problem;
import java.time.Duration;

/** The API answered, and said no. */
public final class RequestRefusedException extends LastroException {
    private final transient RawResponse response;
    private final transient Problem problem;

    RequestRefusedException(RawResponse response, Problem problem) {
        super(
                requireNonNullElse(problem.detail(), "The request was refused").replaceFirst("\\.$", "") + " ("
                        + problem.code() + ")",
                null);
        this.response = response;
        this.problem = problem;
    }

    public ErrorCode code() {
        return ErrorCode.named(problem.code());
    }

    /** The HTTP status. */
    public int status() {
        return response.status();
    }

    /** All that the API said, with the trace id that its log has. */
    public Problem problem() {
        return problem;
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
