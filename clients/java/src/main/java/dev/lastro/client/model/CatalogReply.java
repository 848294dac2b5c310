package dev.lastro.client.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A collection's catalog: its sources, and how many entries it has. */
public record CatalogReply(int revision, long entries, List<SourceReply> sources) {
    /** What the documents of one source are given. */
    public record SourceReply(
            String name,
            @Nullable String urlTemplate,
            @Nullable String language,
            JsonNode metadata) {}

    /** How many sources and entries an edit changed. */
    public record Changed(int changed) {}
}
