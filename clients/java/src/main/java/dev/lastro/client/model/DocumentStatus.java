package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a document stands.
 *
 * @param version of the latest write known, which {@code state} and {@code error} are about
 * @param indexedVersion the version that the stored passages are of; null if there is none
 * @param fingerprint of all that was sent for the indexed version, by which a sender can tell that it has not changed.
 *     Null once the collection's settings have changed, since the same content would now be stored differently
 * @param folder the metadata field {@code _folder}, with which {@code lastro ingest} marks what it may prune
 * @param withheld whether a delete, or a write with other groups, is pending and hides those passages from some readers
 * @param groups those of the stored version that the reader may name; null if it is open to its whole tenant
 * @param redactions how many values of each kind of personal data were taken out
 * @param warnings what was left unread of its file
 * @param extractsAgain whether its file, if it came from one, would be extracted again if it were sent again
 */
public record DocumentStatus(
        String id,
        long version,
        State state,
        @Nullable WriteError error,
        @Nullable Long indexedVersion,
        int passages,
        @Nullable String contentSha256,
        @Nullable String fingerprint,
        @Nullable String folder,
        boolean withheld,
        @Nullable String title,
        @JsonSetter(nulls = Nulls.SET) @Nullable List<String> groups,
        Map<String, Integer> redactions,
        List<FileWarning> warnings,
        boolean extractsAgain,
        Instant updatedAt) {

    /** Where a document's latest write stands. */
    public enum State {
        QUEUED,
        INDEXED,
        FAILED,
        DELETED,
        @JsonEnumDefaultValue
        UNKNOWN;

        /** As the API writes it. */
        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
