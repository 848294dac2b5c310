package dev.lastro.text.extraction.markup;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.TableGrid;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a table whose cells are parted by commas, semicolons, tabs or bars. */
public final class CsvReader {

    /** Of two that fit as well, the earlier: a comma is also a decimal sign. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    /** Excel's own way to name the separator. */
    private static final Pattern NAMED_SEPARATOR = Pattern.compile("\"?sep=(.)\"?\\R");

    private static final int ROWS_SAMPLED = 50;

    private CsvReader() {}

    public static void read(String csv, ExtractedDocument document) {
        Matcher named = NAMED_SEPARATOR.matcher(csv);
        boolean isNamed = named.lookingAt();
        String body = csv.substring(isNamed ? named.end() : 0).replace("\u001A", "");
        char separator = isNamed
                ? named.group(1).charAt(0)
                : SEPARATORS.stream()
                        .max(Comparator.comparingLong(candidate -> rowsThatAgree(body, candidate)))
                        .orElseThrow();
        TableGrid grid = document.newGrid();
        rows(body, separator).forEach(row -> {
            for (int column = 0; column < row.size(); column++) {
                if (!row.get(column).isBlank()) {
                    grid.put((int) row.getRecordNumber(), column, row.get(column));
                }
            }
        });
        SheetTables.add(grid, document);
    }

    /** How many of the first rows the separator cuts into the same number of cells. */
    private static long rowsThatAgree(String csv, char separator) {
        Map<Integer, Long> rowsByWidth = rows(csv, separator)
                .limit(ROWS_SAMPLED)
                .filter(row -> row.size() > 1)
                .collect(Collectors.groupingBy(CSVRecord::size, Collectors.counting()));
        return rowsByWidth.values().stream().max(Long::compare).orElse(0L);
    }

    private static Stream<CSVRecord> rows(String csv, char separator) {
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try {
            return CSVParser.parse(csv, format).stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
