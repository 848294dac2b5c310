package dev.lastro.index.document;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.lastro.index.receipt.Receipt;
import java.time.Instant;
import java.util.List;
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
 * @param redactions a JSON object: how many values of each kind of personal data were taken out
 */
public record DocumentStatus(
        String id,
        long version,
        String state,
        Receipt.@Nullable Cause error,
        @Nullable Long indexedVersion,
        int passages,
        @Nullable String contentSha256,
        @Nullable String fingerprint,
        @Nullable String folder,
        boolean withheld,
        @Nullable String title,
        @Nullable List<String> groups,
        @JsonRawValue String redactions,
        Instant updatedAt) {

    public static final List<String> STATES = List.of("queued", "indexed", "failed", "deleted");
}
