package dev.lastro.index.receipt;

import java.math.BigDecimal;

/**
 * What an upsert took. A text that stands twice in a document is embedded once and reused once.
 *
 * @param tokens those sent to the active generation's model
 * @param savedTokens those of the reused passages
 * @param cost of {@code tokens}, at the model's configured price
 */
public record IndexingUsage(int passages, int embedded, int reused, long tokens, long savedTokens, BigDecimal cost) {

    public static final IndexingUsage NONE = untouched(0, 0);

    /** For a document that has these passages already. */
    public static IndexingUsage untouched(int passages, long tokens) {
        return new IndexingUsage(passages, 0, passages, 0, tokens, BigDecimal.ZERO);
    }
}
