package dev.lastro.text.extraction.layout;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lines that read as one paragraph, heading or item. */
record PrintedParagraph(List<TextRow> rows) {

    private static final Pattern ITEM = Pattern.compile(
            "(?:" + TextRow.BULLETS + " ?|(?:[-–*]|\\(?(?:\\d{1,2}|\\p{Ll}|[ivx]{1,4})\\)|\\d{1,2}\\.) )(?=\\S)");
    private static final Pattern BULLET = Pattern.compile("^" + TextRow.BULLETS + " ?");
    private static final Pattern LABEL = Pattern.compile("\\S+(?: \\S+){0,2}: ");
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?:;。][\"”)⁰¹²³⁴-⁹]*$");

    // In ems.
    private static final double TIGHTEST_LEADING = 1.1;
    private static final double LOOSEST_LEADING = 2.4;
    private static final double NARROWEST_WRAPPING_LINE = 14;

    private static final double SAME_SIZE = 0.08;
    private static final double GAP_OVER_LEADING = 1.25;

    static List<PrintedParagraph> in(List<TextRow> column) {
        double leading = IntStream.range(1, column.size())
                .mapToDouble(row -> column.get(row).distanceFrom(column.get(row - 1)))
                .sorted()
                .skip(column.size() / 4)
                .findFirst()
                .orElse(TIGHTEST_LEADING);
        double right =
                column.stream().mapToDouble(row -> row.box().right()).max().orElseThrow();
        return Runs.split(
                        column,
                        (above, row) -> startsAnother(
                                above, row, Math.clamp(leading, TIGHTEST_LEADING, LOOSEST_LEADING), right))
                .stream()
                .map(PrintedParagraph::new)
                .toList();
    }

    private static boolean startsAnother(TextRow above, TextRow row, double leading, double right) {
        boolean goesOn = TextSegment.startsLow(row.text())
                && !SENTENCE_END.matcher(above.text()).find();
        boolean isIndented = row.box().left() - above.box().left() > row.size() * 0.7
                && SENTENCE_END.matcher(above.text()).find();
        return row.distanceFrom(above) > (goesOn ? Math.max(LOOSEST_LEADING, leading) : leading * GAP_OVER_LEADING)
                || (!goesOn && !haveOneSize(above, row))
                || (!goesOn && above.isBold() != row.isBold() && (!isFull(above, row, right) || row.isBold()))
                || (ITEM.matcher(row.text()).lookingAt()
                        && !(isFull(above, row, right)
                                && Character.isLowerCase(
                                        above.text().charAt(above.text().length() - 1))
                                && Character.isDigit(row.text().charAt(0))))
                || (isIndented && !goesOn);
    }

    /** Whether the next line's first word would not have fitted on it. */
    private static boolean isFull(TextRow above, TextRow row, double right) {
        PlacedWord next = row.segments().getFirst().words().getFirst();
        return above.box().width() > NARROWEST_WRAPPING_LINE * above.size()
                && above.box().right() + next.right() - next.left() + 3 * row.size() > right;
    }

    private static boolean haveOneSize(TextRow one, TextRow other) {
        return Math.abs(one.size() - other.size()) <= SAME_SIZE * one.size();
    }

    /** Whether a sentence runs on into the next paragraph, as from one column to the next. */
    boolean runsInto(PrintedParagraph next) {
        TextRow last = rows.getLast();
        TextRow first = next.rows.getFirst();
        return Character.isLowerCase(first.text().charAt(0))
                && !ITEM.matcher(first.text()).lookingAt()
                && first.baseline() < last.baseline()
                && haveOneSize(last, first)
                && !SENTENCE_END.matcher(last.text()).find();
    }

    PrintedParagraph with(PrintedParagraph next) {
        return new PrintedParagraph(
                Stream.concat(rows.stream(), next.rows.stream()).toList());
    }

    double size() {
        return Math.round(rows.getFirst().size() * 2) / 2.0;
    }

    boolean isBulleted() {
        return BULLET.matcher(rows.getFirst().text()).lookingAt();
    }

    /** Without a bullet, and with a line break only where a line ends early. */
    String text(Hyphenation hyphenation) {
        double right = rows.stream().mapToDouble(row -> row.box().right()).max().orElseThrow();
        boolean isRunningText = 3
                        * rows.stream()
                                .filter(row -> TextSegment.startsLow(row.text()))
                                .count()
                >= rows.size();
        StringBuilder text =
                new StringBuilder(BULLET.matcher(rows.getFirst().text()).replaceFirst(""));
        for (int next = 1; next < rows.size(); next++) {
            TextRow row = rows.get(next);
            TextRow above = rows.get(next - 1);
            boolean wraps = isFull(above, row, right)
                    || (isRunningText
                            && right - above.box().right() < above.box().width() / 2);
            hyphenation.append(
                    text,
                    row.text(),
                    TextSegment.startsLow(row.text())
                                    || (wraps && !LABEL.matcher(row.text()).lookingAt())
                            ? ' '
                            : '\n');
        }
        return text.toString();
    }
}
