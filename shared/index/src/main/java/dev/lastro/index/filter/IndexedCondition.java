package dev.lastro.index.filter;

import dev.lastro.index.database.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** A condition on documents {@code d} that an index answers, and that every document which passes a filter meets. */
public final class IndexedCondition {

    /** Each value costs a look-up. */
    private static final int MAX_VALUES = 100;

    private final Values values;
    private int bound;

    private IndexedCondition(Values values) {
        this.values = values;
    }

    /** Empty unless the filter requires the id, or a field at the top of the metadata, to equal something. */
    public static Optional<String> of(Filter filter, Values values) {
        return new IndexedCondition(values).of(filter);
    }

    private Optional<String> of(Filter filter) {
        return switch (filter) {
            case Filter.All all -> join(conditionsOf(all.filters()), " and ");
            case Filter.Any any -> {
                List<String> conditions = conditionsOf(any.filters());
                yield conditions.size() == any.filters().size() ? join(conditions, " or ") : Optional.empty();
            }
            case Filter.In in
            when in.path().size() == 1
                    && in.values().size() <= MAX_VALUES
                    && in.values().stream().allMatch(IndexedCondition::isPlain) -> Optional.of(equalsAny(in));
            default -> Optional.empty();
        };
    }

    private List<String> conditionsOf(List<Filter> filters) {
        return filters.stream().flatMap(filter -> of(filter).stream()).toList();
    }

    private String equalsAny(Filter.In in) {
        String name = "indexed" + bound++;
        if (in.path().equals(Filter.ID)) {
            values.and(name, in.values().stream().map(JsonNode::asString).toList());
            return "d.id = any(:" + name + "::text[])";
        }
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        values.and(
                name,
                in.values().stream()
                        .flatMap(value -> Stream.of(value, nodes.arrayNode().add(value)))
                        .map(field -> nodes.objectNode().set(in.path().getFirst(), field))
                        .toList());
        return "(d.metadata <> '{}' and d.metadata @> any(:" + name + "::jsonb[]))";
    }

    /** Null also matches a missing field, and a timestamp the same instant in another zone. */
    private static boolean isPlain(JsonNode value) {
        return value.isNumber() || value.isBoolean() || (value.isString() && !FilterSql.mayBeInstant(value));
    }

    private static Optional<String> join(List<String> conditions, String operator) {
        return conditions.isEmpty() ? Optional.empty() : Optional.of("(" + String.join(operator, conditions) + ")");
    }
}
