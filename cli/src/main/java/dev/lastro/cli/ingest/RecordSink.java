package dev.lastro.cli.ingest;

import tools.jackson.databind.node.ObjectNode;

/** Takes what a reader finds in a record file. Lines are counted from 1, as an editor shows them. */
interface RecordSink {

    /** Takes a record, with its rough share of the file's bytes. */
    void record(long line, long bytes, ObjectNode record);

    void fault(long line, String code, String cause);
}
