package dev.lastro.client.model;

import java.util.Arrays;
import java.util.Locale;

/** Why the API refused a request. */
public enum ErrorCode {
    /** A field or parameter is wrong. The detail names it. */
    INVALID,
    /** The key is for every tenant, and the request names none. */
    TENANT_REQUIRED,
    UNKNOWN_MODEL,
    /** The key is missing, unknown or revoked. */
    UNAUTHORIZED,
    /** The key lacks the role, the tenant or a group. */
    FORBIDDEN,
    NOT_FOUND,
    UNKNOWN_COLLECTION,
    /** The model of a collection that holds documents changes only by a rebuild. */
    REBUILD_REQUIRED,
    REBUILD_IN_PROGRESS,
    UNKNOWN_GENERATION,
    /** The generation that searches read cannot be dropped. */
    GENERATION_ACTIVE,
    /** The generation still lacks documents. */
    GENERATION_BEHIND,
    /** The generation answers worse than the active one. {@link Problem#gate()} has the verdict. */
    QUALITY_GATE,
    /** The tenant takes no writes until it has been erased. */
    TENANT_ERASING,

    MODEL_UNAVAILABLE,
    /** No worker has reached the collection's model yet. */
    MODEL_UNBOUND,
    TOO_LARGE,
    RATE_LIMITED,
    INTERNAL_ERROR,
    /** The lane holds as many writes as it may. */
    QUEUE_FULL,
    /** As many large files are waiting as may. */
    SPOOL_FULL,
    UPLOAD_EXPIRED,
    BROKER_UNAVAILABLE,
    DATABASE_UNAVAILABLE,
    OVERLOADED,
    TIMEOUT,
    /** Another change got in the way. The same request can be sent again. */
    CONTENTION,
    /** A code that is newer than this client, or one of HTTP's own. {@link Problem#code()} has its name. */
    UNKNOWN;

    public static ErrorCode named(String label) {
        return Arrays.stream(values())
                .filter(code -> code.label().equals(label))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** As the API writes it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
