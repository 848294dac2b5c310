package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of a write. The figures are null until a worker has concluded it.
 *
 * @param line in a batch, counted from 1
 * @param id null only if a line was too broken to tell
 * @param writeId by which to ask for the outcome later
 * @param embedded the passages that went to the model; the others were {@code reused}
 * @param cost of {@code tokens}, at the model's configured price
 * @param warnings what was left unread of the file
 * @param retryAfter seconds, on a refused line that may pass later
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Receipt(
        @Nullable Integer line,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String id,
        @Nullable Long version,
        WriteStatus outcome,
        @Nullable UUID writeId,
        @Nullable Integer passages,
        @Nullable Integer embedded,
        @Nullable Integer reused,
        @Nullable Long tokens,
        @Nullable Long savedTokens,
        @Nullable BigDecimal cost,
        @Nullable WriteError error,
        @Nullable List<FileWarning> warnings,
        @Nullable Long retryAfter) {

    /** A write's outcome, or that it has none yet. */
    public enum WriteStatus {
        /** Accepted and safe, but not yet applied. */
        QUEUED,
        /** The next search sees it. */
        INDEXED,
        /** The document already had this content. */
        UNCHANGED,
        /** A higher version, or a later delete, came first. */
        STALE,
        DELETED,
        /** It is a dead letter; {@link Receipt#error()} says why. */
        FAILED,
        /** In a batch only: this line was not accepted. */
        REFUSED,
        @JsonEnumDefaultValue
        UNKNOWN;

        /** As the API writes it. */
        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The receipts of several writes. */
    public record Results(List<Receipt> results) {}

    /** The writes whose receipts are wanted; at most 1,000. */
    public record Lookup(@Nullable List<UUID> writeIds) {}

    /** The same receipt, for another line of a batch. */
    public Receipt onLine(int other) {
        return new Receipt(
                other,
                id,
                version,
                outcome,
                writeId,
                passages,
                embedded,
                reused,
                tokens,
                savedTokens,
                cost,
                error,
                warnings,
                retryAfter);
    }
}
