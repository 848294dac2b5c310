package dev.lastro.client.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Narrows a set of dead letters. The times are those of the last failure. */
public record DeadLetterFilter(
        @Nullable String code,
        @Nullable String collection,
        @Nullable String tenant,
        @Nullable Instant since,
        @Nullable Instant until) {
    public static final DeadLetterFilter ALL = new DeadLetterFilter(null, null, null, null, null);

    public DeadLetterFilter withCode(String other) {
        return new DeadLetterFilter(other, collection, tenant, since, until);
    }

    public DeadLetterFilter withCollection(String other) {
        return new DeadLetterFilter(code, other, tenant, since, until);
    }

    public DeadLetterFilter withTenant(String other) {
        return new DeadLetterFilter(code, collection, other, since, until);
    }

    public DeadLetterFilter withSince(Instant other) {
        return new DeadLetterFilter(code, collection, tenant, other, until);
    }

    public DeadLetterFilter withUntil(Instant other) {
        return new DeadLetterFilter(code, collection, tenant, since, other);
    }
}
