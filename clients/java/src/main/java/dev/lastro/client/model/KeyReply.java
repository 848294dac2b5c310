package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key.
 *
 * @param key the secret, in the reply that creates it and never again
 * @param groups null if it may name any
 */
public record KeyReply(
        String id,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String key,
        @Nullable String name,
        String tenant,
        List<String> roles,
        @JsonSetter(nulls = Nulls.SET) @Nullable List<String> groups,
        @Nullable Integer rateLimit,
        Instant createdAt,
        @Nullable Instant revokedAt) {
    /** Leaves the secret out, since this may reach a log. */
    @Override
    public String toString() {
        return "KeyReply[" + id + "]";
    }
}
