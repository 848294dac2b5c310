package dev.lastro.cli.ingest;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do with the documents that are read.
 *
 * @param prefix goes before every id
 * @param groups for documents that name none; null to leave them the groups that they have
 * @param publishes whether documents that name none are shown to the whole tenant, whatever groups they had
 * @param waits whether to follow documents past their acceptance
 * @param timeout how long to go on while nothing is accepted and no outcome arrives
 */
public record IngestSettings(
        String prefix,
        @Nullable List<String> groups,
        boolean publishes,
        boolean waits,
        Duration timeout,
        boolean dryRun,
        boolean skipsPictures,
        Reading reading,
        Sync sync) {

    /**
     * How record files are read.
     *
     * @param tables whether a CSV file is a record on each row, and not one document
     * @param encoding null to detect it
     */
    public record Reading(
            boolean tables, Columns columns, @Nullable Charset encoding) {}

    /**
     * How the index follows a folder.
     *
     * @param confirmed whether more than half of a folder's documents may be pruned
     * @param folderName what the folder is known by; null for its absolute path
     * @param adopts whether documents that came from another folder may be replaced
     */
    public record Sync(
            boolean prunes, boolean confirmed, @Nullable String folderName, boolean adopts) {}
}
