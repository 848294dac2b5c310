package dev.lastro.client.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Deletes the documents whose ids start with the prefix, or whose metadata matches the filter. With both, a document must meet both.
 *
 * @param dryRun whether only to count them
 */
public record DeletionRequest(
        @Nullable String prefix,
        @Nullable JsonNode filter,
        @Nullable Boolean dryRun) {

    public static DeletionRequest ofPrefix(String prefix) {
        return new DeletionRequest(prefix, null, null);
    }

    /** The filter is as in a search. */
    public static DeletionRequest ofFilter(Map<String, ?> filter) {
        return new DeletionRequest(null, JsonMapper.shared().valueToTree(filter), null);
    }

    public DeletionRequest asDryRun() {
        return new DeletionRequest(prefix, filter, true);
    }

    public record Deleted(long count) {}
}
