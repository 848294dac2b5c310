package dev.lastro.cli.terminal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** JSON objects as aligned columns, each named after its field. */
public final class Table {

    private static final String GAP = "  ";
    private static final Pattern FRACTION_OF_SECOND = Pattern.compile("^(\\d{4}-\\d\\d-\\d\\dT[\\d:]{8})\\.\\d+Z$");

    private Table() {}

    /** A heading, then a row for each item. */
    public static void print(Terminal terminal, Iterable<? extends JsonNode> items, String... fields) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(fields).map(field -> field.toUpperCase(Locale.ROOT)).toList());
        for (JsonNode item : items) {
            rows.add(Stream.of(fields).map(field -> cell(item.path(field))).toList());
        }
        align(terminal, rows);
    }

    /** A row for each field of one object, so that a field from a newer server is shown too. */
    public static void printFields(Terminal terminal, JsonNode object) {
        align(
                terminal,
                object.propertyStream()
                        .map(field -> List.of(field.getKey(), cell(field.getValue())))
                        .toList());
    }

    private static String cell(JsonNode value) {
        if (value.isNull() || value.isMissingNode() || (value.isContainer() && value.isEmpty())) {
            return "-";
        }
        if (value.isArray()) {
            return value.valueStream().map(Table::cell).collect(Collectors.joining(","));
        }
        if (value.isObject()) {
            return value.propertyStream()
                    .map(field -> field.getKey() + "=" + cell(field.getValue()))
                    .collect(Collectors.joining(" "));
        }
        if (value.isFloatingPointNumber()) {
            return String.format(Locale.ROOT, "%.1f", value.doubleValue());
        }
        return SafeText.line(FRACTION_OF_SECOND.matcher(value.asString()).replaceFirst("$1Z"));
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
