package dev.lastro.text.grounding;

import java.util.List;

/**
 * A sentence, heading, table row or block of code.
 *
 * @param start with {@code end}, its place in the Markdown
 * @param text as a reader sees it, without Markdown or citation marks. A table row has its header's words
 * @param marks the numbers of the passages that it cites itself
 * @param links where its links and images lead
 */
public record Statement(Kind kind, int start, int end, String text, List<Integer> marks, List<String> links) {

    public enum Kind {
        SENTENCE,
        /** The first sentence of an item in a list. */
        ITEM,
        /** Also a table's header. */
        HEADING,
        ROW,
        CODE
    }

    int words() {
        return text.split("\\s+").length;
    }
}
