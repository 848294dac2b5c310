package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and money, spent and saved.
 *
 * @param truncated whether some items are left out. The totals are whole even then
 */
public record CostReport(
        LocalDate since, LocalDate until, List<CostLine> items, boolean truncated, Totals total, Totals today) {
    /**
     * One line. A dimension that the report is not broken down by is null.
     *
     * @param kind {@code query} or {@code indexing}
     */
    public record CostLine(
            @Nullable String day,
            String kind,
            @Nullable String tenant,
            @Nullable String collection,
            @Nullable String model,
            @JsonUnwrapped Amount amount) {}

    /** The sums of a period. */
    public record Totals(Amount query, Amount indexing, Amount all) {}
}
