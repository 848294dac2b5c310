package dev.lastro.cli.ingest;

import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Where documents go once they are read: to the server, or into the report of a dry run. */
sealed interface Destination permits Sender, DryRun {

    void add(Line line);

    void add(Upload upload) throws IOException;

    /** Uses a pause in the input. */
    void catchUpUntil(BooleanSupplier moreInput);

    /** Returns when nothing is held back or awaited. */
    void finish();

    /** A line of a batch, ready to send. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
    record Line(RecordOrigin origin, byte[] json) {}
}
