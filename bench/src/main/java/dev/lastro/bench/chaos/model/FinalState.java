package dev.lastro.bench.chaos.model;

import java.util.List;

/**
 * What Lastro holds once the faults are over and its lanes have drained.
 *
 * @param generations those that must be whole: the active one and the previous one
 */
public record FinalState(
        List<Document> documents, List<Integer> generations, List<Passage> passages, List<String> deadLetters) {

    /** A document's state as the API lists it. Its version is its place, where its metadata has one. */
    public record Document(Key key, long version, String state) {}

    /** A row of the index. */
    public record Passage(int generation, Key key, List<String> marks) {}
}
