package dev.lastro.client.model;

import org.jspecify.annotations.Nullable;

/** A passage of a document. {@code start} and {@code end} are its place in the stored text, in code points. */
public record StoredPassage(
        long passageId,
        long version,
        int start,
        int end,
        @Nullable String heading,
        @Nullable Integer page,
        int tokens,
        String language,
        String text) {}
