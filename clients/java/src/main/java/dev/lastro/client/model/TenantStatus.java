package dev.lastro.client.model;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One tenant, in one collection or in all.
 *
 * @param pending its documents that have a write queued or waiting, as far as Lastro has seen those writes
 * @param lagSeconds the age of the oldest such write; 0 if there is none
 * @param refusals its requests and batch lines that were refused for lack of room in the last hour, in any collection
 * @param cost what it has spent in the last 30 days, at the models' configured prices
 * @param tokens the tokens that this was spent on
 * @param erasing whether it is being erased, and so is closed
 */
public record TenantStatus(
        String tenant,
        long documents,
        long passages,
        long pending,
        double lagSeconds,
        long deadLetters,
        long refusals,
        BigDecimal cost,
        long tokens,
        int weight,
        boolean erasing) {

    /** Its share of the fleet beside other tenants, which have 1 unless they were given more. */
    public record Weight(@Nullable Integer weight) {}
}
