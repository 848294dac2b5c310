package dev.lastro.cli.ingest;

import org.jspecify.annotations.Nullable;

/**
 * Where a document came from. It is all that is kept of a document while its outcome is awaited.
 *
 * @param place a file, or a file and a line
 * @param bytes its share of the input, by which progress is measured
 */
record Origin(String place, @Nullable String id, long bytes) {

    Origin named(String documentId) {
        return new Origin(place, documentId, bytes);
    }
}
