package dev.lastro.text.extraction.office;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A row of an RTF table, which defines its cells apart from their texts, before them or after. */
final class RtfRow {

    private static final int USUAL_WIDTH = 1_000;

    private record Shape(int right, boolean continuesAbove, boolean continuesLeft) {}

    private final List<Shape> shapes = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final Set<String> merges = new HashSet<>();
    private int number;

    void define(String word, int value) {
        switch (word) {
            case "trowd" -> shapes.clear();
            case "cellx" -> {
                shapes.add(new Shape(value, merges.contains("clvmrg"), merges.contains("clmrg")));
                merges.clear();
            }
            default -> merges.add(word);
        }
    }

    void addCell(String text) {
        texts.add(text);
    }

    boolean isBegun() {
        return !texts.isEmpty();
    }

    void addTo(EdgedTable table) {
        int left = Integer.MIN_VALUE;
        for (int i = 0; i < texts.size(); i++) {
            Shape shape = i < shapes.size() ? shapes.get(i) : new Shape(Math.max(0, left) + USUAL_WIDTH, false, false);
            table.add(new EdgedTable.Cell(
                    number, left, shape.right(), texts.get(i), shape.continuesAbove(), shape.continuesLeft()));
            left = shape.right();
        }
        texts.clear();
        number++;
    }
}
