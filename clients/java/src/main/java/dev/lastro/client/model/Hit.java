package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A passage that was found.
 *
 * @param start with {@code end}, its place in the document's stored text, in code points. Rows of a long table have
 *     its caption and header before them in {@code text}, and these are the place of the rows alone
 * @param score what the hits are ordered by; comparable only within one search
 * @param relevance from 0 to 1, and comparable across searches. Under 0.3, the passage is hardly about the query
 * @param highlights the query's words in {@code text}, if they were asked for
 * @param before with {@code after}, the texts of the adjacent passages in the document's order, if they were asked for
 */
public record Hit(
        String documentId,
        long version,
        @Nullable String title,
        @Nullable String url,
        String text,
        double score,
        double relevance,
        JsonObject metadata,
        long passageId,
        int start,
        int end,
        @Nullable String heading,
        @Nullable Integer page,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<TextRange> highlights,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> before,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> after) {

    public Hit withScores(double otherScore, double otherRelevance) {
        return new Hit(
                documentId,
                version,
                title,
                url,
                text,
                otherScore,
                otherRelevance,
                metadata,
                passageId,
                start,
                end,
                heading,
                page,
                highlights,
                before,
                after);
    }

    public Hit withHighlights(List<TextRange> others) {
        return new Hit(
                documentId,
                version,
                title,
                url,
                text,
                score,
                relevance,
                metadata,
                passageId,
                start,
                end,
                heading,
                page,
                others,
                before,
                after);
    }

    public Hit withNeighbours(List<String> earlier, List<String> later) {
        return new Hit(
                documentId,
                version,
                title,
                url,
                text,
                score,
                relevance,
                metadata,
                passageId,
                start,
                end,
                heading,
                page,
                highlights,
                earlier,
                later);
    }
}
