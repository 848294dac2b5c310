package dev.lastro.client.model;

import java.math.BigDecimal;

/** What was spent, and what reuse and caches saved. Money is in the currency of the configured prices. */
public record Amount(long inputTokens, long outputTokens, BigDecimal cost, long savedTokens, BigDecimal savedCost) {
    public static final Amount ZERO = new Amount(0, 0, BigDecimal.ZERO, 0, BigDecimal.ZERO);

    public Amount plus(Amount other) {
        return new Amount(
                inputTokens + other.inputTokens,
                outputTokens + other.outputTokens,
                cost.add(other.cost),
                savedTokens + other.savedTokens,
                savedCost.add(other.savedCost));
    }
}
