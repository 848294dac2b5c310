package dev.lastro.client.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A question. What is left out takes the API's default. */
public record AnswerRequest(
        @Nullable String question,
        @Nullable Integer k,
        @Nullable JsonNode filter,
        @Nullable List<String> groups) {
    public static Builder builder(String question) {
        return new Builder(question);
    }

    public static final class Builder {
        private final String question;
        private @Nullable Integer k;
        private @Nullable JsonNode filter;
        private @Nullable List<String> groups;

        private Builder(String question) {
            this.question = question;
        }

        /** The most passages to answer from: 5 by default, and at most 50. */
        public Builder k(int k) {
            this.k = k;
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

        public AnswerRequest build() {
            return new AnswerRequest(question, k, filter, groups);
        }
    }
}
