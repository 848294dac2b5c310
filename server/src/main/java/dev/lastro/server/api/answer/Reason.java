package dev.lastro.server.api.answer;

import dev.lastro.models.ModelException;
import java.util.Locale;

/** Why a question that may have an answer got none. */
enum Reason {
    MODEL_UNAVAILABLE,
    RATE_LIMITED,
    QUOTA_EXHAUSTED,
    TIMEOUT,
    CIRCUIT_OPEN,
    UNVERIFIED,
    RETRIEVAL_DEGRADED;

    static Reason of(ModelException failure) {
        return switch (failure.kind()) {
            case RATE_LIMITED -> RATE_LIMITED;
            case QUOTA_EXHAUSTED -> QUOTA_EXHAUSTED;
            case TIMEOUT -> TIMEOUT;
            case CIRCUIT_OPEN -> CIRCUIT_OPEN;
            case REJECTED, SERVER_ERROR, MALFORMED_REPLY, UNREACHABLE, UNAUTHORIZED, NOT_FOUND, DOWNLOADING, BUSY ->
                MODEL_UNAVAILABLE;
        };
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
