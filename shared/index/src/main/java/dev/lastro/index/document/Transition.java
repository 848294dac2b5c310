package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.DocumentKey;
import org.jspecify.annotations.Nullable;

/**
 * A change to one locked document.
 *
 * @param cause the write that brought it about; null for a purge, or a message that could not be read
 */
public record Transition(
        DocumentKey key,
        StoredState before,
        StoredState after,
        @Nullable FingerprintedWrite cause) {

    /** The document learns of a write, and does not apply it. */
    static Transition learning(StoredState before, FingerprintedWrite fingerprinted) {
        return new Transition(fingerprinted.key(), before, before.learn(fingerprinted.known()), fingerprinted);
    }

    static Transition applying(StoredState before, FingerprintedWrite fingerprinted, CollectionView collection) {
        return new Transition(
                fingerprinted.key(), before, before.apply(fingerprinted.known(), collection), fingerprinted);
    }

    boolean changes() {
        return !before.equals(after);
    }
}
