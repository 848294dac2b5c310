package dev.lastro.client.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Narrows a set of traces. */
public record TraceFilter(
        @Nullable Instant since,
        @Nullable String kind,
        @Nullable String status,
        @Nullable String tenant,
        @Nullable String collection) {
    public static final TraceFilter ALL = new TraceFilter(null, null, null, null, null);

    public TraceFilter withSince(Instant other) {
        return new TraceFilter(other, kind, status, tenant, collection);
    }

    /** Takes {@code search}, {@code answer}, {@code verify} or {@code calibration}. */
    public TraceFilter withKind(String other) {
        return new TraceFilter(since, other, status, tenant, collection);
    }

    public TraceFilter withStatus(String other) {
        return new TraceFilter(since, kind, other, tenant, collection);
    }

    public TraceFilter withTenant(String other) {
        return new TraceFilter(since, kind, status, other, collection);
    }

    public TraceFilter withCollection(String other) {
        return new TraceFilter(since, kind, status, tenant, other);
    }
}
