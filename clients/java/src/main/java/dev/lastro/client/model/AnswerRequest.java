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
        @Nullable List<String> groups,
        @Nullable List<Turn> history,
        @Nullable String instructions) {

    /** An earlier message. Its role is {@code user} or {@code assistant}. */
    public record Turn(@Nullable String role, @Nullable String content) {

        public static Turn user(String content) {
            return new Turn("user", content);
        }

        public static Turn assistant(String content) {
            return new Turn("assistant", content);
        }
    }

    public static Builder builder(String question) {
        return new Builder(question);
    }

    public static final class Builder {
        private final String question;
        private @Nullable Integer k;
        private @Nullable JsonNode filter;
        private @Nullable List<String> groups;
        private @Nullable List<Turn> history;
        private @Nullable String instructions;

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

        /** The conversation so far, oldest first, so that the question may be a follow-up. At most 40 turns. */
        public Builder history(List<Turn> history) {
            this.history = List.copyOf(history);
            return this;
        }

        /** The answer's tone, format or language. They cannot switch off citing or checking. */
        public Builder instructions(String instructions) {
            this.instructions = instructions;
            return this;
        }

        public AnswerRequest build() {
            return new AnswerRequest(question, k, filter, groups, history, instructions);
        }
    }
}
