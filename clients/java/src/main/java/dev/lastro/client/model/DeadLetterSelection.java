package dev.lastro.client.model;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.util.StdConverter;

/** The dead letters to replay or discard. One that names none is refused, so that an omission never means all. */
public record DeadLetterSelection(
        @JsonDeserialize(contentConverter = LetterId.class) @Nullable
        List<Long> ids,

        @Nullable String code,
        @Nullable String collection,
        @Nullable String tenant,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable Boolean all,
        @Nullable Boolean dryRun) {

    public static DeadLetterSelection ofIds(Collection<Long> ids) {
        return new DeadLetterSelection(List.copyOf(ids), null, null, null, null, null, null, false);
    }

    public static DeadLetterSelection matching(DeadLetterFilter filter) {
        return new DeadLetterSelection(
                null, filter.code(), filter.collection(), filter.tenant(), filter.since(), filter.until(), null, false);
    }

    public static DeadLetterSelection everything() {
        return new DeadLetterSelection(null, null, null, null, null, null, true, false);
    }

    /** Counts the letters, and changes nothing. */
    public DeadLetterSelection asDryRun() {
        return new DeadLetterSelection(ids, code, collection, tenant, since, until, all, true);
    }

    /** Takes an id in quotes too, as shell scripts often pass it on. */
    static final class LetterId extends StdConverter<JsonNode, Long> {
        @Override
        public Long convert(JsonNode id) {
            return id.asLong();
        }
    }
}
