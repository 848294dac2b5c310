package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/**
 * A passage that was found.
 *
 * @param start with {@code end}, its place in the document's stored text, in code points
 * @param score comparable only with the other hits of the same search
 */
public record Hit(
        String documentId,
        long version,
        @Nullable String title,
        @Nullable String url,
        String text,
        double score,
        JsonObject metadata,
        long passageId,
        int start,
        int end,
        @Nullable String heading,
        @Nullable Integer page) {

    public Hit withScore(double other) {
        return new Hit(documentId, version, title, url, text, other, metadata, passageId, start, end, heading, page);
    }
}
