package dev.lastro.index.search;

import java.util.List;

/**
 * Which of the ranked passages a search returns, and with what.
 *
 * @param collapse whether a document gives only its best passage
 * @param neighbours how many passages to add on either side of each hit
 */
public record SearchOptions(
        int k, int offset, boolean collapse, double minRelevance, boolean highlight, int neighbours) {

    public static SearchOptions top(int k) {
        return new SearchOptions(k, 0, false, 0, false, 0);
    }

    public SearchOptions withRange(int otherOffset, int otherK) {
        return new SearchOptions(otherK, otherOffset, collapse, minRelevance, highlight, neighbours);
    }

    /** The rank after the last one that is wanted. */
    public int end() {
        return offset + k;
    }

    /** The wanted part of a list that starts at the first rank. */
    public <T> List<T> page(List<T> ranked) {
        return ranked.subList(Math.min(offset, ranked.size()), Math.min(end(), ranked.size()));
    }
}
