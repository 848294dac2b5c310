package dev.lastro.bench.files;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.TableGrid;
import dev.lastro.text.extraction.markup.XmlElement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The measure of the ICDAR 2013 table competition: which cells are next to which, passing over empty ones. A pair counts
 * once in a file, and equal neighbours not at all, so it does not matter whether an extractor repeats a spanning cell.
 */
public record AdjacentCells(double precision, double recall) {

    private record Pair(String first, String second, boolean across) {}

    /** Against the ground truth beside the PDF. Where that has two readings, the first. */
    public static AdjacentCells of(Path pdf, List<List<List<String>>> tables) {
        Set<Pair> truth = pairsIn(truthOf(Path.of(pdf.toString().replaceFirst("\\.pdf$", "-str.xml"))));
        Set<Pair> found = pairsIn(tables);
        double right = found.stream().filter(truth::contains).count();
        return new AdjacentCells(right / Math.max(1, found.size()), right / truth.size());
    }

    /** Each file weighs the same, as in the competition. */
    public static AdjacentCells mean(List<AdjacentCells> files) {
        return new AdjacentCells(
                files.stream().mapToDouble(AdjacentCells::precision).average().orElseThrow(),
                files.stream().mapToDouble(AdjacentCells::recall).average().orElseThrow());
    }

    public double f1() {
        return precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    }

    private static List<List<List<String>>> truthOf(Path structure) {
        try {
            return XmlElement.parse(Files.newInputStream(structure))
                    .find("region")
                    .map(AdjacentCells::gridOf)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<List<String>> gridOf(XmlElement region) {
        TableGrid grid = new ExtractedDocument(Integer.MAX_VALUE, /* withNotes= */ false).newGrid();
        region.find("cell").forEach(cell -> {
            int row = cell.number("start-row", 0);
            int column = cell.number("start-col", 0);
            // A few regions count from -1.
            grid.put(
                    row + 1,
                    column + 1,
                    cell.number("end-row", row) - row + 1,
                    cell.number("end-col", column) - column + 1,
                    cell.child("content").text());
        });
        return grid.rows();
    }

    private static Set<Pair> pairsIn(List<List<List<String>>> tables) {
        Set<Pair> pairs = new HashSet<>();
        for (List<List<String>> table : tables) {
            table.forEach(row -> addPairs(row.stream(), /* across= */ true, pairs));
            IntStream.range(0, table.getFirst().size())
                    .forEach(
                            column -> addPairs(table.stream().map(row -> row.get(column)), /* across= */ false, pairs));
        }
        return pairs;
    }

    /** Only letters and digits are compared. */
    private static void addPairs(Stream<String> line, boolean across, Set<Pair> pairs) {
        List<String> cells = line.map(
                        cell -> Normalizer.normalize(cell, Normalizer.Form.NFKC).replaceAll("[^\\p{L}\\p{N}]", ""))
                .filter(cell -> !cell.isEmpty())
                .toList();
        IntStream.range(1, cells.size())
                .filter(next -> !cells.get(next - 1).equals(cells.get(next)))
                .forEach(next -> pairs.add(new Pair(cells.get(next - 1), cells.get(next), across)));
    }
}
