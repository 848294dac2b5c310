package dev.lastro.server.api.error;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.GateVerdict;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.database.ConflictException;
import dev.lastro.index.database.Outages;
import dev.lastro.index.filter.InvalidFilterException;
import dev.lastro.protocol.InvalidWriteException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request that is refused, with its stable code and its explanation. An adapter decides how to tell its caller. */
public final class ApiException extends RuntimeException {
    private static final Logger log = LoggerFactory.getLogger(ApiException.class);
    private static final Duration SOON = Duration.ofSeconds(1);

    private final ErrorCode code;
    private final @Nullable Duration retryAfter;
    private final transient @Nullable GateVerdict gate;

    public ApiException(ErrorCode code, String detail) {
        this(code, detail, null, null);
    }

    public ApiException(ErrorCode code, String detail, Duration retryAfter) {
        this(code, detail, retryAfter, null);
    }

    /** Has no stack trace: it is an answer and not a fault, and under overload there are thousands a second. */
    private ApiException(ErrorCode code, String detail, @Nullable Duration retryAfter, @Nullable GateVerdict gate) {
        super(detail, null, false, false);
        this.code = code;
        this.retryAfter = retryAfter;
        this.gate = gate;
    }

    public static ApiException invalid(String detail) {
        return new ApiException(ErrorCode.INVALID, detail);
    }

    public static ApiException tooLarge(String detail) {
        return new ApiException(ErrorCode.TOO_LARGE, detail);
    }

    public static ApiException forbidden(String detail) {
        return new ApiException(ErrorCode.FORBIDDEN, detail);
    }

    public static ApiException notFound(String detail) {
        return new ApiException(ErrorCode.NOT_FOUND, detail);
    }

    public static ApiException unavailable(ErrorCode code, String detail) {
        return new ApiException(code, detail, SOON);
    }

    public static ApiException databaseDown() {
        return unavailable(ErrorCode.DATABASE_UNAVAILABLE, "PostgreSQL is unavailable; try again shortly");
    }

    public static ApiException failedGate(GateVerdict verdict) {
        return new ApiException(
                ErrorCode.QUALITY_GATE, verdict.reason() + ". Force the switch to make it anyway", null, verdict);
    }

    /** What the caller is told of any failure that leaves a use case. One that was not foreseen is logged. */
    public static ApiException of(Exception thrown) {
        String detail = String.valueOf(thrown.getMessage());
        return switch (thrown) {
            case ApiException refusal -> refusal;
            case InvalidWriteException e ->
                e.code().equals(InvalidWriteException.TOO_LARGE) ? tooLarge(detail) : invalid(detail);
            case InvalidFilterException e -> invalid(detail);
            case ConflictException e -> new ApiException(e.code(), detail);
            case OutdatedException e -> unavailable(ErrorCode.CONTENTION, detail + "; try again");
            default -> Outages.isDatabaseFailure(thrown) ? ofDatabase(thrown) : unexpected(thrown);
        };
    }

    public ErrorCode code() {
        return code;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }

    /** The verdict that stopped a switch. */
    public @Nullable GateVerdict gate() {
        return gate;
    }

    /** In whole seconds, rounded up; null if trying again will not help. */
    public @Nullable Long retryAfterSeconds() {
        return retryAfter == null
                ? null
                : Math.max(1, retryAfter.plusSeconds(1).minusNanos(1).toSeconds());
    }

    private static ApiException ofDatabase(Exception failure) {
        if (Outages.isBadValue(failure)) {
            return invalid(
                    "A value in the request is one that PostgreSQL cannot hold, such as a NUL character or a huge number");
        }
        if (Outages.isTimeout(failure)) {
            return unavailable(
                    ErrorCode.TIMEOUT, "PostgreSQL did not finish the request in time; try again, or ask for less");
        }
        if (!Outages.isOutage(failure)) {
            log.warn("A request failed: {}", Outages.describe(failure), failure);
        }
        return databaseDown();
    }

    private static ApiException unexpected(Exception failure) {
        log.error("A request failed unexpectedly", failure);
        return new ApiException(
                ErrorCode.INTERNAL_ERROR, "Something went wrong; the API's log has it under this trace id");
    }
}
