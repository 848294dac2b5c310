package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.TableGrid;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A table of RTF or old Word, whose cells have edges in twips and no columns. */
final class EdgedTable {

    /** Edges that lie this close are one. */
    private static final int TOLERANCE = 120;

    record Cell(int row, int left, int right, String text, boolean continuesAbove, boolean continuesLeft) {}

    private final List<Cell> cells = new ArrayList<>();

    void add(Cell cell) {
        cells.add(cell);
    }

    /** Adds the table, if there is one, and starts afresh. */
    void addTo(ExtractedDocument document) {
        List<Integer> edges = new ArrayList<>();
        cells.stream().map(Cell::right).sorted().forEach(edge -> {
            if (edges.isEmpty() || edge - edges.getLast() > TOLERANCE) {
                edges.add(edge);
            }
        });
        TableGrid grid = document.newGrid();
        for (Cell cell : cells) {
            int column = grid.nextFree(cell.row(), edgesUpTo(cell.left() + TOLERANCE, edges));
            String text = cell.continuesAbove()
                    ? grid.get(cell.row() - 1, column)
                    : cell.continuesLeft() && column > 0 ? grid.get(cell.row(), column - 1) : cell.text();
            grid.put(cell.row(), column, 1, Math.max(1, edgesUpTo(cell.right(), edges) - column), text);
        }
        cells.clear();
        document.table(grid.rows());
    }

    private static int edgesUpTo(int position, List<Integer> edges) {
        int found = Collections.binarySearch(edges, position);
        return found < 0 ? -found - 1 : found + 1;
    }
}
