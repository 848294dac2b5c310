package dev.lastro.server.api.error;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Checks the fields of a request, and names the one at fault. */
public final class Validation {
    private static final int DEFAULT_PAGE_SIZE = 100;
    private static final int MAX_PAGE_SIZE = 1_000;

    private Validation() {}

    /** The value of a field that the request must have. */
    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw ApiException.invalid("\"" + field + "\" is required");
        }
        return value;
    }

    /** The value of a number that must be in a range, or its default. */
    public static int inRange(String field, @Nullable Integer value, int byDefault, int min, int max) {
        int chosen = requireNonNullElse(value, byDefault);
        if (chosen < min || chosen > max) {
            throw ApiException.invalid("\"" + field + "\" must be from " + min + " to " + max + ", not " + chosen);
        }
        return chosen;
    }

    /** Refuses a field that has too many of something, as {@code too_large}. */
    public static void atMost(String field, int count, String things, int limit) {
        if (count > limit) {
            throw ApiException.tooLarge("\"" + field + "\" has " + count + " " + things + "; the limit is " + limit);
        }
    }

    /** How many items a listing gives at once. */
    public static int pageSize(@Nullable Integer limit) {
        return pageSize(limit, DEFAULT_PAGE_SIZE);
    }

    public static int pageSize(@Nullable Integer limit, int byDefault) {
        return inRange("limit", limit, byDefault, 1, MAX_PAGE_SIZE);
    }
}
