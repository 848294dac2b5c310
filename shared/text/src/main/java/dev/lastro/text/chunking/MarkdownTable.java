package dev.lastro.text.chunking;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table at the end of a paragraph.
 *
 * @param before what the paragraph has above the table; may be empty
 * @param header its first row, the line of dashes, and the next row too if the first has spanning cells
 * @param rows never empty
 */
record MarkdownTable(Span before, Span header, List<Span> rows) {

    /** Each passage has a copy of the header. */
    private static final int LONGEST_HEADER = 4_000;

    private static final int LONGEST_NAME = 60;

    private static final Pattern DASHES = Pattern.compile("\\n(?=[^\\n|]*+\\|)(?=[^\\n-]*+-)[|: \\t-]++(?=\\n)");
    private static final Pattern BORDER = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern LINE = Pattern.compile("[^\\n]++");

    static Optional<MarkdownTable> in(String text, Span paragraph) {
        Matcher dashes = DASHES.matcher(text).region(paragraph.start(), paragraph.end());
        if (!dashes.find()) {
            return Optional.empty();
        }
        Span first = lastLineOf(text, new Span(paragraph.start(), dashes.start()));
        Span before = Span.trimmed(text, paragraph.start(), first.start());
        List<Span> rows = LINE.matcher(text)
                .region(dashes.end(), paragraph.end())
                .results()
                .map(line -> Span.trimmed(text, line.start(), line.end()))
                .filter(line -> !line.isEmpty())
                .toList();
        int more = rows.size() > 1
                        && hasTwoLevels(
                                cellsOf(first.of(text)), cellsOf(rows.getFirst().of(text)))
                ? 1
                : 0;
        Span header =
                Span.trimmed(text, first.start(), more > 0 ? rows.getFirst().end() : dashes.end());
        boolean isCode = before.of(text).contains("```") || before.of(text).contains("~~~");
        return isCode
                        || rows.isEmpty()
                        || header.length() > LONGEST_HEADER
                        || !first.of(text).contains("|")
                ? Optional.empty()
                : Optional.of(new MarkdownTable(before, header, rows.subList(more, rows.size())));
    }

    static Span lastLineOf(String text, Span span) {
        return Span.trimmed(text, span.start() + span.of(text).lastIndexOf('\n') + 1, span.end());
    }

    /** The header's words, without the dashes, which cost several tokens a column. */
    String labels(String text) {
        return DASHES.matcher(header.of(text) + "\n").replaceFirst("").strip();
    }

    /** The row's name, and empty cells for its other columns before this part of it. */
    static String cellsBefore(String text, Span row, Span part) {
        String before = text.substring(row.start(), part.start());
        int borders = (int) BORDER.matcher(before).results().count();
        List<String> cells = cellsOf(before);
        boolean isNamed = before.startsWith("|")
                && borders > 1
                && !cells.isEmpty()
                && cells.getFirst().length() <= LONGEST_NAME;
        return isNamed ? "| " + cells.getFirst() + " " + "| ".repeat(borders - 1) : "| ".repeat(borders);
    }

    /** A first row with spanning cells, over one that has labels and no row's name or figures. */
    private static boolean hasTwoLevels(List<String> first, List<String> second) {
        boolean spans = IntStream.range(1, first.size())
                .anyMatch(next -> !first.get(next).isEmpty() && first.get(next).equals(first.get(next - 1)));
        return spans
                && !second.isEmpty()
                && (second.getFirst().isEmpty()
                        || second.getFirst().equals(first.getFirst())
                        || second.stream().noneMatch(cell -> cell.chars().anyMatch(Character::isDigit)));
    }

    private static List<String> cellsOf(String row) {
        return BORDER.splitAsStream(row)
                .skip(row.startsWith("|") ? 1 : 0)
                .map(String::strip)
                .toList();
    }
}
