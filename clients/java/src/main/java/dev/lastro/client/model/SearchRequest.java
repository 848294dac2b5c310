package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A search. What is left out takes the API's default. */
public record SearchRequest(
        @Nullable String query,
        @Nullable Integer k,
        @Nullable SearchMode mode,
        @Nullable JsonNode filter,
        @Nullable List<String> groups,
        @Nullable Collapse collapse,
        @Nullable Integer offset,
        @Nullable Boolean highlight,
        @Nullable Integer neighbours,
        @Nullable Double minRelevance) {

    /** What gives one hit at most. */
    public enum Collapse {
        DOCUMENT;

        /** As the API writes it. */
        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Builder builder(String query) {
        return new Builder(query);
    }

    public static final class Builder {
        private final String query;
        private @Nullable Integer k;
        private @Nullable SearchMode mode;
        private @Nullable JsonNode filter;
        private @Nullable List<String> groups;
        private @Nullable Collapse collapse;
        private @Nullable Integer offset;
        private @Nullable Boolean highlight;
        private @Nullable Integer neighbours;
        private @Nullable Double minRelevance;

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

        /** A filter on metadata or on {@code $id}, such as {@code Map.of("year", Map.of("$gte", 2030))}. */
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

        /** Only each document's best passage, so that k counts documents. */
        public Builder collapse(Collapse collapse) {
            this.collapse = collapse;
            return this;
        }

        /** How many hits to skip. With k, at most 1,000. */
        public Builder offset(int offset) {
            this.offset = offset;
            return this;
        }

        /** Whether each hit says where the query's words stand in it. */
        public Builder highlight(boolean highlight) {
            this.highlight = highlight;
            return this;
        }

        /** How many passages to add on either side of each hit; at most 3. */
        public Builder neighbours(int neighbours) {
            this.neighbours = neighbours;
            return this;
        }

        /** Leaves out the hits whose relevance is lower. 0.3 is a sound line for "no results". */
        public Builder minRelevance(double minRelevance) {
            this.minRelevance = minRelevance;
            return this;
        }

        public SearchRequest build() {
            return new SearchRequest(
                    query, k, mode, filter, groups, collapse, offset, highlight, neighbours, minRelevance);
        }
    }
}
