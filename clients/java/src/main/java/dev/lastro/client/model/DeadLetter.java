package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter as an operator sees it. The document's fields are null if the message did not say.
 *
 * @param hasMessage false if it can only be discarded, and neither replayed nor downloaded
 */
public record DeadLetter(
        long id,
        @Nullable String collection,
        @Nullable String tenant,
        @Nullable String documentId,
        @Nullable Long version,
        String lane,
        String stage,
        String code,
        String reason,
        int attempts,
        @Nullable String preview,
        Instant firstFailedAt,
        Instant lastFailedAt,
        boolean hasMessage) {

    /** A failed attempt, or something that an operator's key did. */
    public record Event(
            Instant at,
            String event,
            @Nullable String code,
            @Nullable String reason,
            @Nullable String keyId) {}

    /** The letters that failed in one way. */
    public record Cause(String code, String stage, long count, Instant firstSeen, Instant lastSeen) {}

    /** A letter, with its attempts and what operators did with it. */
    public record Detail(@JsonUnwrapped DeadLetter letter, List<Event> history) {}

    /**
     * How many letters a replay or a discard took, or in a dry run would take.
     *
     * @param hidden how many of their documents a failed write hides from some readers, which a discard does not undo
     */
    public record Count(int count, boolean dryRun, int hidden) {}
}
