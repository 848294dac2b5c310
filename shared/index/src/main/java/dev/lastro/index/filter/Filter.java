package dev.lastro.index.filter;

import dev.lastro.index.database.Values;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A condition on a document's metadata. A path is a field's name, split at its dots. */
public sealed interface Filter {

    /** The path that names the document's id, and no field of its metadata. */
    List<String> ID = List.of("$id");

    /** Matches every document. */
    static Filter none() {
        return new All(List.of());
    }

    /**
     * Reads a filter as a request states it.
     *
     * @throws InvalidFilterException naming what is wrong
     */
    static Filter parse(JsonNode json, int maxDepth) {
        return new FilterParser(maxDepth).parse(json);
    }

    /** Whether it matches every document for lack of a condition, as {@code {"$or": [{}]}} does. */
    default boolean isUnconditional() {
        return switch (this) {
            case All all -> all.filters().stream().allMatch(Filter::isUnconditional);
            case Any any -> any.filters().stream().anyMatch(Filter::isUnconditional);
            default -> false;
        };
    }

    /** A condition on the two columns, with its values added to {@code values}. */
    default String toSql(String idColumn, String metadataColumn, Values values) {
        return new FilterSql(idColumn, metadataColumn, values).of(this);
    }

    record All(List<Filter> filters) implements Filter {}

    record Any(List<Filter> filters) implements Filter {}

    record Not(Filter filter) implements Filter {}

    record Exists(List<String> path) implements Filter {}

    /** The field, or an element of it, equals one of the values. A null value also matches a missing field. */
    record In(List<String> path, List<JsonNode> values) implements Filter {}

    /** The field, or an element of it, is of the value's type and stands in this relation to it. */
    record Compare(List<String> path, Relation relation, JsonNode value) implements Filter {}

    enum Relation {
        GREATER(">"),
        AT_LEAST(">="),
        LESS("<"),
        AT_MOST("<=");

        final String symbol;

        Relation(String symbol) {
            this.symbol = symbol;
        }
    }
}
