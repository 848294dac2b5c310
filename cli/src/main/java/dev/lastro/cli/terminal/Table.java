package dev.lastro.cli.terminal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Items as aligned columns. */
public final class Table<T> {
    private static final String GAP = "  ";
    private static final Pattern FRACTION_OF_SECOND = Pattern.compile("^(\\d{4}-\\d\\d-\\d\\dT[\\d:]{8})\\.\\d+Z$");

    private final List<T> items;
    private final Map<String, Function<T, @Nullable Object>> columns = new LinkedHashMap<>();

    private Table(List<T> items) {
        this.items = items;
    }

    public static <T> Table<T> of(List<T> items) {
        return new Table<>(items);
    }

    public Table<T> column(String heading, Function<T, @Nullable Object> value) {
        columns.put(heading, value);
        return this;
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    /** A heading, then a row for each item. */
    public void print(Terminal terminal) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(columns.keySet().stream()
                .map(heading -> heading.toUpperCase(Locale.ROOT))
                .toList());
        for (T item : items) {
            rows.add(columns.values().stream()
                    .map(value -> cell(value.apply(item)))
                    .toList());
        }
        align(terminal, rows);
    }

    /** A row for each name and its value. */
    public static void printFields(Terminal terminal, Collection<? extends Map.Entry<String, ?>> fields) {
        align(
                terminal,
                fields.stream()
                        .map(field -> List.of(field.getKey(), cell(field.getValue())))
                        .toList());
    }

    private static String cell(@Nullable Object value) {
        return switch (value) {
            case null -> "-";
            case JsonNode tree -> cell(JsonMapper.shared().treeToValue(tree, Object.class));
            case Collection<?> list ->
                list.isEmpty() ? "-" : list.stream().map(Table::cell).collect(Collectors.joining(","));
            case Map<?, ?> map ->
                map.isEmpty()
                        ? "-"
                        : map.entrySet().stream()
                                .map(field -> cell(field.getKey()) + "=" + cell(field.getValue()))
                                .collect(Collectors.joining(" "));
            case Double number -> String.format(Locale.ROOT, "%.1f", number);
            case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
            default ->
                SafeText.line(FRACTION_OF_SECOND.matcher(value.toString()).replaceFirst("$1Z"));
        };
    }

    private static void align(Terminal terminal, List<List<String>> rows) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(column, row.get(column).length(), Math::max);
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                line.append(cell)
                        .repeat(' ', widths.getOrDefault(column, 0) - cell.length())
                        .append(GAP);
            }
            terminal.print(line.toString().stripTrailing());
        }
    }
}
