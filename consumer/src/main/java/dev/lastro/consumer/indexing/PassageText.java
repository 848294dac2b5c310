package dev.lastro.consumer.indexing;

import dev.lastro.text.chunking.Chunk;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** A passage that has yet to get its vector. */
record PassageText(Chunk chunk, UncommittedVectors.Key key) {

    UUID hash() {
        return key.hash();
    }

    /** One for each key that is not among the given ones. */
    static List<PassageText> without(List<PassageText> texts, Set<UncommittedVectors.Key> keys) {
        Set<UncommittedVectors.Key> seen = new HashSet<>(keys);
        return texts.stream().filter(text -> seen.add(text.key())).toList();
    }

    static List<List<PassageText>> inParts(List<PassageText> texts, int size) {
        return IntStream.iterate(0, from -> from < texts.size(), from -> from + size)
                .mapToObj(from -> texts.subList(from, Math.min(texts.size(), from + size)))
                .toList();
    }
}
