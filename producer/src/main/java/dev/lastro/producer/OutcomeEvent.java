package dev.lastro.producer;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What became of a write. Events may repeat and come out of order, so go by {@code version}.
 *
 * @param writeId that of its {@link Confirmation}; null if its sender gave it none
 * @param embedded the passages that went to the model; the others were {@code reused}
 * @param error why it failed; null unless it did
 * @param warnings what was left unread of its file
 */
public record OutcomeEvent(
        String collection,
        String tenant,
        String id,
        long version,
        Result outcome,
        @Nullable UUID writeId,
        int passages,
        int embedded,
        int reused,
        long tokens,
        @Nullable Cause error,
        List<Cause> warnings) {

    public enum Result {
        /** The next search sees it. */
        INDEXED,
        /** The document already had this content. */
        UNCHANGED,
        /** A higher version, or a later delete, came first. */
        STALE,
        DELETED,
        /** It is a dead letter. If an operator replays it with success, another event follows. */
        FAILED,
        /** One that a newer server has added. */
        @JsonEnumDefaultValue
        UNKNOWN
    }

    /** A stable code, and a sentence for people. */
    public record Cause(String code, String message) {}
}
