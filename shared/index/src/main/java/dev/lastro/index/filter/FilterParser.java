package dev.lastro.index.filter;

import java.util.List;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

final class FilterParser {

    private static final int MAX_CONDITIONS = 256;

    private final int maxDepth;
    private int conditions;

    FilterParser(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    Filter parse(JsonNode json) {
        return document(json, 1);
    }

    private Filter document(JsonNode json, int depth) {
        return each(json, depth, (name, value) -> switch (name) {
            case "$and" -> new Filter.All(documents(name, value, depth));
            case "$or" -> new Filter.Any(documents(name, value, depth));
            case "$not" -> new Filter.Not(document(value, depth + 1));
            default -> field(name, value, depth);
        });
    }

    private List<Filter> documents(String operator, JsonNode json, int depth) {
        if (!json.isArray() || json.isEmpty()) {
            throw new InvalidFilterException(operator + " takes an array of one or more filters");
        }
        return json.valueStream().map(element -> document(element, depth + 1)).toList();
    }

    private Filter field(String name, JsonNode value, int depth) {
        if (name.startsWith("$") && !Filter.ID.contains(name)) {
            throw new InvalidFilterException("unknown operator " + name
                    + "; filters are joined by $and, $or and $not, and $id names the document");
        }
        List<String> path = List.of(name.split("\\.", -1));
        if (path.size() > maxDepth) {
            throw new InvalidFilterException("a field's path is more than " + maxDepth + " levels deep");
        }
        return hasOperators(value) ? operators(path, value, depth) : new Filter.In(path, List.of(value));
    }

    private Filter operators(List<String> path, JsonNode json, int depth) {
        return each(json, depth, (operator, value) -> switch (operator) {
            case "$eq" -> new Filter.In(path, List.of(value));
            case "$ne" -> new Filter.Not(new Filter.In(path, List.of(value)));
            case "$in" -> new Filter.In(path, elements(operator, value));
            case "$nin" -> new Filter.Not(new Filter.In(path, elements(operator, value)));
            case "$gt" -> compare(path, operator, Filter.Relation.GREATER, value);
            case "$gte" -> compare(path, operator, Filter.Relation.AT_LEAST, value);
            case "$lt" -> compare(path, operator, Filter.Relation.LESS, value);
            case "$lte" -> compare(path, operator, Filter.Relation.AT_MOST, value);
            case "$exists" -> exists(path, value);
            case "$not" -> not(path, value, depth);
            default ->
                throw new InvalidFilterException("unknown operator " + operator
                        + "; a field takes $eq, $ne, $in, $nin, $gt, $gte, $lt, $lte, $exists and $not");
        });
    }

    private Filter not(List<String> path, JsonNode value, int depth) {
        if (!hasOperators(value)) {
            throw new InvalidFilterException("$not on a field takes operators, such as {\"$gt\": 1}");
        }
        return new Filter.Not(operators(path, value, depth + 1));
    }

    private Filter each(JsonNode json, int depth, BiFunction<String, JsonNode, Filter> condition) {
        if (!json.isObject()) {
            throw new InvalidFilterException("expected an object, such as {\"team\": \"legal\"}");
        }
        if (depth > maxDepth) {
            throw new InvalidFilterException("nested more than " + maxDepth + " levels deep");
        }
        conditions += json.size();
        if (conditions > MAX_CONDITIONS) {
            throw new InvalidFilterException("more than " + MAX_CONDITIONS + " conditions; list values with $in");
        }
        return new Filter.All(json.propertyStream()
                .map(entry -> condition.apply(entry.getKey(), entry.getValue()))
                .toList());
    }

    private static boolean hasOperators(JsonNode value) {
        return value.isObject() && value.propertyNames().stream().anyMatch(name -> name.startsWith("$"));
    }

    private static List<JsonNode> elements(String operator, JsonNode value) {
        if (!value.isArray()) {
            throw new InvalidFilterException(operator + " takes an array");
        }
        return value.valueStream().toList();
    }

    private static Filter compare(List<String> path, String operator, Filter.Relation relation, JsonNode value) {
        if (!value.isNumber() && !value.isString() && !value.isBoolean()) {
            throw new InvalidFilterException(operator + " takes a number, a string or a boolean");
        }
        return new Filter.Compare(path, relation, value);
    }

    private static Filter exists(List<String> path, JsonNode value) {
        if (!value.isBoolean()) {
            throw new InvalidFilterException("$exists takes true or false");
        }
        return value.booleanValue() ? new Filter.Exists(path) : new Filter.Not(new Filter.Exists(path));
    }
}
