package dev.lastro.client.model;

import java.util.List;

/**
 * A collection's settings.
 *
 * @param notes whether speaker notes and review comments are indexed
 * @param generation the one that searches read
 */
public record CollectionReply(
        String name,
        String model,
        String language,
        RedactSetting redact,
        boolean notes,
        long searchCacheSeconds,
        int generation,
        List<GenerationSummary> generations) {
    /**
     * What is redacted.
     *
     * @param exempt the metadata fields that are kept as sent
     * @param allow the addresses, numbers and domains that are kept
     * @param strict whether role mailboxes, toll-free numbers and remotes go too
     */
    public record RedactSetting(List<String> kinds, List<String> exempt, List<String> allow, boolean strict) {}

    /** One of the collection's generations. */
    public record GenerationSummary(int generation, GenerationState state) {}
}
