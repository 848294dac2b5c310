package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement of an answer, with the verdict on it.
 *
 * @param text without Markdown or citation marks
 * @param citations the numbers of the passages that it relies on
 * @param quote the passage's own words that back it; null if it is not supported, or if there is no verifier
 * @param flaw why it is not supported, such as {@code figure}
 */
public record Claim(
        String text,
        List<Integer> citations,
        boolean supported,
        @Nullable String quote,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String flaw) {}
