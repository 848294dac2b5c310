package dev.lastro.cli.ingest;

import org.jspecify.annotations.Nullable;

/**
 * Where a document came from. It is all that is kept of a document while its outcome is awaited.
 *
 * @param place a file, or a file and a line
 * @param bytes its share of the input, by which progress is measured
 */
record RecordOrigin(String place, @Nullable String id, long bytes) {

    RecordOrigin named(String documentId) {
        return new RecordOrigin(place, documentId, bytes);
    }
}
