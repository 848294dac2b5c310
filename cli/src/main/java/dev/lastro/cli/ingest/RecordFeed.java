package dev.lastro.cli.ingest;

import dev.lastro.client.model.FileWarning;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.text.decoding.TextDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sends each record of one input as a document.
 *
 * @param name the input's, for error messages
 * @param mark null if the input is not in a folder that was given
 */
record RecordFeed(
        String name,
        @Nullable String mark,
        Inventory.Entry found,
        IngestSettings settings,
        DocumentDispatcher dispatch,
        Summary summary)
        implements RecordSink {

    private static final FileWarning UNDECODABLE = new FileWarning(
            "undecodable", "Some characters could not be decoded. Give --encoding, or save the file as UTF-8");

    @Override
    public void record(long line, long bytes, ObjectNode record) {
        Records records = new Records(settings.reading().columns(), summary::keptAsMetadata);
        RecordOrigin origin = new RecordOrigin(name + ":" + line, null, bytes);
        try {
            String id = settings.prefix() + records.idOf(record);
            origin = origin.named(id);
            if (settings.sync().prunes()) {
                found.ids.add(id);
            }
            if (TextDecoder.looksGarbled(record.toString())) {
                summary.warned(origin, List.of(UNDECODABLE));
            }
            dispatch.send(origin, records.document(record), mark);
        } catch (InvalidWriteException e) {
            found.whole &= origin.id() != null;
            summary.failed(origin, e.code(), String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void fault(long line, String code, String cause) {
        found.whole = false;
        summary.failed(new RecordOrigin(name + ":" + line, null, 0), code, cause);
    }
}
