package dev.lastro.client.model;

import java.util.List;

/**
 * A collection's settings.
 *
 * @param generation the one that searches read
 */
public record CollectionReply(
        String name,
        String model,
        String language,
        RedactSetting redact,
        long searchCacheSeconds,
        int generation,
        List<GenerationSummary> generations) {
    /** The kinds of personal data that are redacted, and the metadata fields that are kept as sent. */
    public record RedactSetting(List<String> kinds, List<String> exempt) {}

    /** One of the collection's generations. */
    public record GenerationSummary(int generation, GenerationState state) {}
}
