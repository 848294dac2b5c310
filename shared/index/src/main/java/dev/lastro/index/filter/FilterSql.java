package dev.lastro.index.filter;

import dev.lastro.index.database.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Compiles a filter to SQL in which every name and value is a bound parameter. SQL/JSON paths in lax mode already treat
 * arrays, missing fields and mixed types as MongoDB does, and no condition here is ever null, so negation is exact.
 */
final class FilterSql {

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** Text that may be a timestamp. PostgreSQL's {@code instant_of} has the last word. */
    private static final Pattern DATE_AND_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[Tt ]\\d\\d:\\d\\d:.++");

    private final String idColumn;
    private final String metadataColumn;
    private final Values values;
    private int bound;

    FilterSql(String idColumn, String metadataColumn, Values values) {
        this.idColumn = idColumn;
        this.metadataColumn = metadataColumn;
        this.values = values;
    }

    String of(Filter filter) {
        return switch (filter) {
            case Filter.All all -> join(all.filters().stream().map(this::of).toList(), " and ", "true");
            case Filter.Any any -> join(any.filters().stream().map(this::of).toList(), " or ", "false");
            case Filter.Not not -> "(not " + of(not.filter()) + ")";
            case Filter.Exists exists -> exists(exists.path());
            case Filter.Compare compare
            when mayBeInstant(compare.value()) ->
                anyInstant(compare.path(), compare.relation().symbol, List.of(compare.value()));
            case Filter.Compare compare ->
                anyElement(compare.path(), compare.relation().symbol + " $value", compare.value());
            case Filter.In in -> in(in);
        };
    }

    private String in(Filter.In in) {
        ArrayNode scalars = NODES.arrayNode();
        ArrayNode containers = NODES.arrayNode();
        in.values().forEach(value -> (value.isContainer() ? containers : scalars).add(value));
        List<String> ways = new ArrayList<>();
        if (!scalars.isEmpty()) {
            ways.add(anyElement(in.path(), "== $value[*]", scalars));
        }
        List<JsonNode> instants =
                in.values().stream().filter(FilterSql::mayBeInstant).toList();
        if (!instants.isEmpty()) {
            ways.add(anyInstant(in.path(), "=", instants));
        }
        if (!containers.isEmpty()) {
            ways.add(equalsContainer(in.path(), "", containers));
            ways.add(equalsContainer(in.path(), "[*]", containers));
        }
        if (in.values().stream().anyMatch(JsonNode::isNull)) {
            ways.add(finds(in.path(), "lax $ ? (" + deadEnd(in.path()) + ")"));
        }
        return join(ways, " or ", "false");
    }

    private String exists(List<String> path) {
        return finds(path, path(path));
    }

    private String finds(List<String> path, String jsonPath) {
        return "jsonb_path_exists(%s, %s::jsonpath)".formatted(column(path), bind(jsonPath));
    }

    /** Whether the path breaks off. One element of an array on its way is enough, though others have the field. */
    private static String deadEnd(List<String> names) {
        String field = "@." + NODES.stringNode(names.getFirst());
        String here = "@.type() != \"object\" || !exists(" + field + ")";
        return names.size() == 1
                ? here
                : "%s || %s.size() == 0 || exists(%s ? (%s))"
                        .formatted(here, field, field, deadEnd(names.subList(1, names.size())));
    }

    /** Lax mode would also look inside an array within the array, which MongoDB does not. */
    private String anyElement(List<String> path, String test, JsonNode value) {
        return "jsonb_path_exists(%s, %s::jsonpath, %s::jsonb)"
                .formatted(
                        column(path),
                        bind(path(path) + " ? (@.type() != \"array\" && @ " + test + ")"),
                        bind(NODES.objectNode().set("value", value).toString()));
    }

    /** Paths compare only scalars, so arrays and objects are compared as jsonb. */
    private String equalsContainer(List<String> path, String suffix, ArrayNode containers) {
        return "exists (select jsonb_path_query(%s, %s::jsonpath) intersect select jsonb_array_elements(%s::jsonb))"
                .formatted(column(path), bind(path(path) + suffix), bind(containers.toString()));
    }

    /** Two timestamps compare as instants, and any other two strings by code point. */
    private String anyInstant(List<String> path, String operator, List<JsonNode> timestamps) {
        return """
            exists (select from jsonb_path_query(%s, %s::jsonpath) as field, jsonb_array_elements_text(%s::jsonb) as asked
                    where jsonb_typeof(field) = 'string'
                      and coalesce(instant_of(field #>> '{}') %4$s instant_of(asked), (field #>> '{}') collate "C" %4$s asked))
            """.formatted(
                        column(path),
                        bind(path(path) + "[*]"),
                        bind(NODES.arrayNode().addAll(timestamps).toString()),
                        operator);
    }

    static boolean mayBeInstant(JsonNode value) {
        return value.isString() && DATE_AND_TIME.matcher(value.stringValue()).matches();
    }

    /** As an object of one field, the id takes every operator that metadata does. */
    private String column(List<String> path) {
        return path.equals(Filter.ID) ? "jsonb_build_object('$id', " + idColumn + ")" : metadataColumn;
    }

    /** A path's quoted names are written as JSON strings are. */
    private static String path(List<String> names) {
        return names.stream().map(name -> "." + NODES.stringNode(name)).collect(Collectors.joining("", "lax $", ""));
    }

    private String bind(String value) {
        String name = "filter" + bound++;
        values.and(name, value);
        return ":" + name;
    }

    private static String join(List<String> conditions, String operator, String whenEmpty) {
        return conditions.isEmpty() ? whenEmpty : "(" + String.join(operator, conditions) + ")";
    }
}
