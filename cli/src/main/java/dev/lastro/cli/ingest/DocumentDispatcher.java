package dev.lastro.cli.ingest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives each document the run's groups and its folder's mark, and hands it to the destination.
 *
 * @param groups for the documents that name none
 */
record DocumentDispatcher(
        Destination destination, @Nullable List<String> groups, Safeguards safeguards, Summary summary) {

    /** The API's limit on a whole batch. Its lower limit on a text is configurable, and left to it. */
    static final int MAX_DOCUMENT_BYTES = 32 << 20;

    static final String TOO_LARGE = "it is over " + (MAX_DOCUMENT_BYTES >> 20) + " MiB; split it";

    void send(RecordOrigin origin, ObjectNode document, @Nullable String mark) {
        if (!complete(origin, document, mark)) {
            return;
        }
        byte[] json = JsonTrees.bytes(document.put("id", origin.id()));
        if (json.length < MAX_DOCUMENT_BYTES) {
            destination.add(new Destination.Line(origin, json));
        } else {
            summary.failed(origin, "too_large", TOO_LARGE);
        }
    }

    void upload(RecordOrigin origin, Path file, @Nullable String mark) throws IOException {
        ObjectNode fields = JsonTrees.object();
        if (complete(origin, fields, mark)) {
            destination.add(new Upload(origin, file, fields));
        }
    }

    /** Returns whether it may be sent. A record with a version is not its folder's to prune, but its sender's to delete. */
    private boolean complete(RecordOrigin origin, ObjectNode document, @Nullable String mark) {
        if (Records.isDeletion(document)) {
            return true;
        }
        if (!document.hasNonNull("groups")) {
            JsonTrees.putIfGiven(document, "groups", groups);
        }
        if (!document.hasNonNull("version") && mark != null) {
            Records.metadataOf(document).put(FolderMark.FIELD, mark);
        }
        return safeguards.admit(origin, document, mark);
    }
}
