package dev.lastro.cli.ingest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A row that may be a table's header. The one that names the wanted columns is, which also settles the separator, and
 * passes over any title above it.
 *
 * @param row counted from 1, in rows
 * @param names in lower case, and empty for a column without one
 */
record CsvHeader(CSVFormat format, long row, long line, List<String> names) {

    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final Pattern LABEL = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_ -]{0,30}");
    private static final int ROWS_SEARCHED = 30;
    private static final int LONGEST_NAME_SHOWN = 40;

    /** The first row that has the columns or, failing that, the one that looks most like a header. */
    static Optional<CsvHeader> in(String start, Columns columns) throws IOException {
        List<CsvHeader> rows = new ArrayList<>();
        for (char separator : SEPARATORS) {
            rows.addAll(rows(start, separator));
        }
        rows.sort(Comparator.comparingLong(CsvHeader::line));
        Optional<CsvHeader> complete =
                rows.stream().filter(row -> row.lacks(columns).isEmpty()).findFirst();
        return complete.or(
                () -> rows.stream().filter(row -> row.labels() > 0).max(Comparator.comparingLong(CsvHeader::labels)));
    }

    /** Why the table cannot be read by this header, if it cannot. */
    Optional<String> fault(Columns columns) {
        Set<String> seen = new HashSet<>();
        return lacks(columns)
                .or(() -> names.stream()
                        .filter(name -> !name.isEmpty() && !seen.add(name))
                        .findFirst()
                        .map(name -> "two columns are named \"" + name + "\"; rename one"));
    }

    private Optional<String> lacks(Columns columns) {
        if (columns.ids().stream().noneMatch(this::has)) {
            return Optional.of(noColumn(columns.ids().getFirst(), "--id-column"));
        }
        Stream<String> texts = columns.texts().stream().filter(text -> !has(text));
        return texts.findFirst()
                .map(text -> noColumn(text, "--text-column"))
                .or(() -> Optional.of(columns.title())
                        .filter(title -> !title.equals("title") && !has(title))
                        .map(title -> noColumn(title, "--title-column")));
    }

    private boolean has(String name) {
        return names.contains(Columns.plain(name));
    }

    private long labels() {
        return names.stream().filter(LABEL.asMatchPredicate()).count();
    }

    private String noColumn(String name, String option) {
        String shown = names.stream()
                .map(cell -> cell.substring(0, Math.min(cell.length(), LONGEST_NAME_SHOWN)))
                .collect(Collectors.joining(", "));
        return "the header has no column \"" + name + "\"; choose with " + option + " among: " + shown;
    }

    private static List<CsvHeader> rows(String start, char separator) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<CsvHeader> rows = new ArrayList<>();
        // A header in quotes must not stop the search under a separator that is not its own.
        try (CSVParser parser =
                CSVParser.parse(start, format.builder().setTrailingData(true).get())) {
            long line = 1;
            for (Iterator<CSVRecord> next = parser.iterator(); rows.size() < ROWS_SEARCHED && next.hasNext(); ) {
                List<String> names = next.next().stream().map(Columns::plain).toList();
                rows.add(new CsvHeader(format, rows.size() + 1L, line, names));
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException cutInsideQuotes) {
            return rows;
        }
        return rows;
    }
}
