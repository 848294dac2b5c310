package dev.lastro.client.model;

import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A collection's settings. One that is left out keeps its value, or takes its default in a new collection.
 *
 * @param redact true, false, a list of kinds, or an object with {@code kinds}, {@code exempt}, {@code allow} and
 *     {@code strict}
 */
public record CollectionRequest(
        @Nullable String model,
        @Nullable String language,
        @Nullable JsonNode redact,
        @Nullable Boolean notes,
        @Nullable Integer searchCacheSeconds) {
    public static Builder builder() {
        return new Builder();
    }

    public static final class Builder {
        private final Map<String, Object> redact = new LinkedHashMap<>();
        private @Nullable String model;
        private @Nullable String language;
        private @Nullable Integer searchCacheSeconds;

        private @Nullable Boolean notes;

        private Builder() {}

        /** The embedding model. Once the collection holds documents, only a rebuild changes it. */
        public Builder model(String model) {
            this.model = model;
            return this;
        }

        /** For documents that name none: {@code auto}, or a language such as {@code portuguese}. */
        public Builder language(String language) {
            this.language = language;
            return this;
        }

        /** The kinds of personal data to redact. With none, nothing is. */
        public Builder redact(Collection<String> kinds) {
            redact.put("kinds", List.copyOf(kinds));
            return this;
        }

        /** The metadata fields to keep as they were sent. */
        public Builder exempt(Collection<String> fields) {
            redact.put("exempt", List.copyOf(fields));
            return this;
        }

        /** The addresses, numbers and domains to keep. */
        public Builder allow(Collection<String> values) {
            redact.put("allow", List.copyOf(values));
            return this;
        }

        /** Whether to redact role mailboxes, toll-free numbers and remotes too. */
        public Builder strict(boolean strict) {
            redact.put("strict", strict);
            return this;
        }

        /** Whether to index speaker notes and review comments. */
        public Builder notes(boolean notes) {
            this.notes = notes;
            return this;
        }

        /** How long the results of a search are used again: from zero, for not at all, to a day. */
        public Builder searchCache(Duration time) {
            searchCacheSeconds = (int) Math.min(time.toSeconds(), Integer.MAX_VALUE);
            return this;
        }

        public CollectionRequest build() {
            return new CollectionRequest(
                    model, language, redact.isEmpty() ? null : Trees.of(redact), notes, searchCacheSeconds);
        }
    }
}
