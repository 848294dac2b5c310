package dev.lastro.consumer.indexing;

import dev.lastro.index.document.FingerprintedWrite;
import org.jspecify.annotations.Nullable;

/**
 * A write to be applied.
 *
 * @param letterId the letter that it was taken from, if it was
 * @param replayed whether an operator asked for it, which outranks its {@code deliver_by}
 */
public record Job(FingerprintedWrite claim, @Nullable Long letterId, boolean replayed) {}
