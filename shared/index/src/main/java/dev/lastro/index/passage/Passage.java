package dev.lastro.index.passage;

import dev.lastro.index.collection.ModelSignature;
import dev.lastro.protocol.Sha256;
import dev.lastro.text.chunking.Chunk;
import dev.lastro.text.language.Language;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A passage ready to be stored.
 *
 * @param hash from {@link #hash}; equal hashes have equal vectors
 * @param vector null if it is among the {@link StagedVectors}
 */
@SuppressWarnings("ArrayRecordComponent")
public record Passage(Chunk chunk, Language language, UUID hash, float @Nullable [] vector) {

    private static final int HEX_DIGITS_IN_LONG = 16;

    /** Covers the model, the embedded text, and a table's header as it is shown. 128 bits of SHA-256, which a uuid holds. */
    public static UUID hash(ModelSignature model, Chunk chunk) {
        String digest = chunk.embeddedText().endsWith(chunk.text())
                ? Sha256.ofParts(model.identity(), chunk.embeddedText())
                : Sha256.ofParts(model.identity(), chunk.embeddedText(), chunk.text());
        return new UUID(
                HexFormat.fromHexDigitsToLong(digest, 0, HEX_DIGITS_IN_LONG),
                HexFormat.fromHexDigitsToLong(digest, HEX_DIGITS_IN_LONG, 2 * HEX_DIGITS_IN_LONG));
    }
}
