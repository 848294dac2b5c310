package dev.lastro.index.receipt;

import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Write;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The final outcome of one write. */
public record Receipt(
        @Nullable UUID writeId,
        DocumentKey key,
        long version,
        Outcome outcome,
        IndexingUsage effort,
        @Nullable Cause error) {

    /** Why a write failed. */
    public record Cause(String code, String message) {}

    public static Receipt of(Write write, Outcome outcome, IndexingUsage effort) {
        return new Receipt(write.writeId(), write.key(), write.version().number(), outcome, effort, null);
    }
}
