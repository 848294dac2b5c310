package dev.lastro.index.document;

import dev.lastro.index.passage.Passage;
import dev.lastro.index.receipt.IndexingUsage;
import java.util.List;
import java.util.Map;

/**
 * An upsert's content as it is to be stored, with its passages.
 *
 * @param passages by generation id; for a generation that is missing, the document is queued
 */
public record PreparedDocument(
        StoredContent content,
        ExtractionRecord extraction,
        Map<Integer, List<Passage>> passages,
        IndexingUsage usage) {}
