package dev.lastro.client.model;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows a report of costs, which is of the last 30 days by default. Days are in UTC, and both are included. */
public record CostFilter(
        @Nullable LocalDate since,
        @Nullable LocalDate until,
        @Nullable String tenant,
        @Nullable String collection,
        @Nullable String model,
        @Nullable List<String> by) {
    public static final CostFilter ALL = new CostFilter(null, null, null, null, null, null);

    public CostFilter withSince(LocalDate other) {
        return new CostFilter(other, until, tenant, collection, model, by);
    }

    public CostFilter withUntil(LocalDate other) {
        return new CostFilter(since, other, tenant, collection, model, by);
    }

    public CostFilter withTenant(String other) {
        return new CostFilter(since, until, other, collection, model, by);
    }

    public CostFilter withCollection(String other) {
        return new CostFilter(since, until, tenant, other, model, by);
    }

    public CostFilter withModel(String other) {
        return new CostFilter(since, until, tenant, collection, other, by);
    }

    /** Breaks it down by any of {@code day}, {@code tenant}, {@code collection} and {@code model}. */
    public CostFilter withBy(List<String> other) {
        return new CostFilter(since, until, tenant, collection, model, other);
    }
}
