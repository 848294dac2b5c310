package dev.lastro.cli.ingest;

import dev.lastro.protocol.Change;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Submission;
import java.io.IOException;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A dry run: compares each document with what the index holds, and sends nothing. */
final class DryRun implements Destination {

    private final Map<String, IndexedDocuments.Held> held;
    private final Summary summary;

    DryRun(Map<String, IndexedDocuments.Held> held, Summary summary) {
        this.held = held;
        this.summary = summary;
    }

    @Override
    public void add(Destination.Line line) {
        try {
            switch (Submission.parseLine(line.json()).change()) {
                case Change.Upsert upsert ->
                    compare(
                            line.origin(),
                            upsert.content().fingerprint(),
                            upsert.content().isFile());
                case Change.Delete delete -> summary.would("delete", line.origin());
            }
        } catch (InvalidWriteException e) {
            summary.failed(line.origin(), e.code(), String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void add(Upload upload) throws IOException {
        compare(upload.origin(), upload.fingerprint(), /* isFile= */ true);
    }

    @Override
    public void catchUpUntil(BooleanSupplier moreInput) {}

    @Override
    public void finish() {}

    private void compare(RecordOrigin origin, String fingerprint, boolean isFile) {
        IndexedDocuments.Held document = held.get(origin.id());
        if (document != null && document.isCurrent(fingerprint, isFile)) {
            summary.unchanged(origin);
        } else {
            summary.would(document == null || document.deleted() ? "add" : "update", origin);
        }
    }
}
