package dev.lastro.client.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A search. What is left out takes the API's default. */
public record SearchRequest(
        @Nullable String query,
        @Nullable Integer k,
        @Nullable SearchMode mode,
        @Nullable JsonNode filter,
        @Nullable List<String> groups) {
    public static Builder builder(String query) {
        return new Builder(query);
    }

    public static final class Builder {
        private final String query;
        private @Nullable Integer k;
        private @Nullable SearchMode mode;
        private @Nullable JsonNode filter;
        private @Nullable List<String> groups;

        private Builder(String query) {
            this.query = query;
        }

        /** How many passages: 10 by default, and at most 100. */
        public Builder k(int k) {
            this.k = k;
            return this;
        }

        public Builder mode(SearchMode mode) {
            this.mode = mode;
            return this;
        }

        /** A filter on metadata, such as {@code Map.of("year", Map.of("$gte", 2030))}. */
        public Builder filter(Map<String, ?> filter) {
            this.filter = Trees.of(filter);
            return this;
        }

        /** The same, as JSON. */
        public Builder filter(String json) {
            this.filter = Trees.parse(json);
            return this;
        }

        /** The reader's groups. By default, those of the key. */
        public Builder groups(Collection<String> groups) {
            this.groups = List.copyOf(groups);
            return this;
        }

        public SearchRequest build() {
            return new SearchRequest(query, k, mode, filter, groups);
        }
    }
}
