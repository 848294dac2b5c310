package dev.lastro.cli.ingest;

/** A line of a batch, ready to send. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Line(RecordOrigin origin, byte[] json) {}
