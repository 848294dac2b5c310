package dev.lastro.cli.ingest;

import org.jspecify.annotations.Nullable;

/**
 * Where a document came from. It is all that is kept of a document while its outcome is awaited.
 *
 * @param place a file, or a file and a line
 * @param bytes its share of the input, by which progress is measured
 * @param mayLackText whether it is a picture that was found in a folder
 */
record RecordOrigin(String place, @Nullable String id, long bytes, boolean mayLackText) {

    RecordOrigin(String place, @Nullable String id, long bytes) {
        this(place, id, bytes, /* mayLackText= */ false);
    }

    RecordOrigin named(String documentId) {
        return new RecordOrigin(place, documentId, bytes);
    }
}
