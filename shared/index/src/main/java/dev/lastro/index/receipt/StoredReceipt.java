package dev.lastro.index.receipt;

import dev.lastro.client.model.FileWarning;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteError;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Write;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The final outcome of one write. */
public record StoredReceipt(
        @Nullable UUID writeId,
        DocumentKey key,
        long version,
        Outcome outcome,
        IndexingUsage usage,
        @Nullable WriteError error,
        List<FileWarning> warnings) {

    /** With no warnings. */
    public StoredReceipt(
            @Nullable UUID writeId,
            DocumentKey key,
            long version,
            Outcome outcome,
            IndexingUsage usage,
            @Nullable WriteError error) {
        this(writeId, key, version, outcome, usage, error, List.of());
    }

    public static StoredReceipt of(Write write, Outcome outcome, IndexingUsage usage) {
        return new StoredReceipt(write.writeId(), write.key(), write.version().number(), outcome, usage, null);
    }

    public StoredReceipt with(List<FileWarning> others) {
        return new StoredReceipt(writeId, key, version, outcome, usage, error, others);
    }

    /** As its sender is told. The line is null outside a batch. */
    public Receipt replyOn(@Nullable Integer line) {
        return new Receipt(
                line,
                key.id(),
                version,
                Receipt.WriteStatus.valueOf(outcome.name()),
                writeId,
                usage.passages(),
                usage.embedded(),
                usage.reused(),
                usage.tokens(),
                usage.savedTokens(),
                usage.cost(),
                error,
                warnings,
                null);
    }
}
