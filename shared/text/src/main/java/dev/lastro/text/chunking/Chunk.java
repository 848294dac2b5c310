package dev.lastro.text.chunking;

import org.jspecify.annotations.Nullable;

/**
 * One passage of a document.
 *
 * @param text the document's code points from {@code start} (inclusive) to {@code end} (exclusive). Later rows of a long
 *     table have its caption and header before them
 * @param embeddedText what the model reads: the title and headings that the text does not show, then the text
 * @param heading the path of Markdown headings above the passage, such as {@code Returns > Refunds}
 * @param page counted from 1, in a document that has form feeds
 * @param tokens the size of {@code embeddedText}
 */
public record Chunk(
        String text,
        String embeddedText,
        int start,
        int end,
        @Nullable String heading,
        @Nullable Integer page,
        int tokens) {}
