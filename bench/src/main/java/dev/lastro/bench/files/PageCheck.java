package dev.lastro.bench.files;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** One check of olmOCR-bench: a text is present or absent, two are in order, or a cell has its neighbours. */
public record PageCheck(JsonNode line) {

    public String pdf() {
        return line.required("pdf").asString();
    }

    public String type() {
        return line.required("type").asString();
    }

    public boolean passes(ReadPdf read) {
        String text = partOf(normal(read.text()));
        return switch (type()) {
            case "present" -> !placesOf("text", text).isEmpty();
            case "absent" -> placesOf("text", text).isEmpty();
            case "order" -> {
                BitSet before = placesOf("before", text);
                yield !before.isEmpty()
                        && before.nextSetBit(0) < placesOf("after", text).length() - 1;
            }
            case "table" -> read.tables().stream().anyMatch(this::hasCell);
            default -> throw new IllegalArgumentException("Checks of type " + type() + " are not scored");
        };
    }

    private String partOf(String text) {
        int first = Math.min(line.path("first_n").asInt(0), text.length());
        int last = Math.min(line.path("last_n").asInt(0), text.length());
        return first + last == 0 ? text : text.substring(0, first) + text.substring(text.length() - last);
    }

    private boolean hasCell(List<List<String>> table) {
        for (int index = 0; index < table.size(); index++) {
            List<String> row = table.get(index);
            for (int place = 0; place < row.size(); place++) {
                int at = place;
                List<String> column = table.stream().map(each -> each.get(at)).toList();
                if (isAmong("cell", row, at, at + 1)
                        && isAmong("left", row, at - 1, at)
                        && isAmong("right", row, at + 1, at + 2)
                        && isAmong("up", column, index - 1, index)
                        && isAmong("down", column, index + 1, index + 2)
                        && isAmong("left_heading", row, 0, at)
                        && isAmong("top_heading", column, 0, index)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isAmong(String field, List<String> cells, int from, int to) {
        return !line.hasNonNull(field)
                || cells.subList(Math.max(0, from), Math.min(to, cells.size())).stream()
                        .map(this::normal)
                        .anyMatch(cell -> cell.length() <= wanted(field).length() + allowedEdits()
                                && !placesOf(field, cell).isEmpty());
    }

    /** Where the field's text ends in the text, give or take the edits that the check allows. */
    private BitSet placesOf(String field, String text) {
        String wanted = wanted(field);
        int[] edits = IntStream.rangeClosed(0, wanted.length()).toArray();
        BitSet places = new BitSet();
        for (int end = 0; end < text.length(); end++) {
            int diagonal = 0;
            for (int length = 1; length <= wanted.length(); length++) {
                int replacing = diagonal + (wanted.charAt(length - 1) == text.charAt(end) ? 0 : 1);
                diagonal = edits[length];
                edits[length] = Math.min(replacing, Math.min(edits[length], edits[length - 1]) + 1);
            }
            places.set(end, edits[wanted.length()] <= allowedEdits());
        }
        return places;
    }

    private int allowedEdits() {
        return line.path("max_diffs").asInt(0);
    }

    private String wanted(String field) {
        return normal(line.required(field).asString());
    }

    private String normal(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("[‘’‚]", "'")
                .replaceAll("[“”„]", "\"")
                .replaceAll("[–—‑‒−]", "-")
                .replaceAll("\\s+", " ")
                .strip();
        return line.path("case_sensitive").asBoolean(true) ? plain : plain.toLowerCase(Locale.ROOT);
    }
}
