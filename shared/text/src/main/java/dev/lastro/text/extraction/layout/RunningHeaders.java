package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes out page numbers, and the lines that stand at the top or the foot of page after page. */
final class RunningHeaders {

    /** In ems: they stand further from the body than its lines do from each other. */
    private static final double APART = 1.7;

    /** A short line that runs up the page may be a table's header, which is rightly repeated. */
    private static final int LONGEST_LABEL = 30;

    private static final int MAX_ROWS = 4;
    private static final int FEWEST_REPEATS = 3;
    private static final int MAX_PAGES_BEFORE = 30;
    private static final double SMALLER = 0.4;
    private static final String PAGE = "(?:page|p[aá]gina|p[aá]g\\.?|p\\.|seite|folha|fls?\\.)";
    private static final Pattern PAGE_NUMBER = Pattern.compile(
            "(?iU)[-–—|\\[ ]*(?:" + PAGE + " ?)?(?:\\d{1,4}|[ivx]{1,6})(?: ?(?:of|de|von|/) ?\\d{1,4})?[-–—|\\] ]*");
    private static final Pattern NAMES_THE_PAGE =
            Pattern.compile("(?iU)\\b" + PAGE + " ?\\d+ ?(?:of|de|von|/) ?\\d+|^downloaded from");
    private static final Pattern DIGITS = Pattern.compile("\\b\\d{1,4}\\b");

    private RunningHeaders() {}

    static List<PrintedPage> removeFrom(List<PrintedPage> pages, double bodySize) {
        List<List<List<TextRow>>> margins =
                pages.stream().map(RunningHeaders::marginsOf).toList();
        Map<String, Long> repeats = IntStream.range(0, pages.size())
                .boxed()
                .flatMap(page -> margins.get(page).stream()
                        .flatMap(List::stream)
                        .flatMap(row -> shapesOf(row, page, bodySize))
                        .distinct())
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        int needed = pages.size() <= 4 ? 2 : FEWEST_REPEATS;
        Map<String, Long> sideways = pages.stream()
                .flatMap(page -> page.sideways().stream().distinct())
                .filter(line -> line.length() > LONGEST_LABEL)
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        List<PrintedPage> bodies = new ArrayList<>();
        for (int page = 0; page < pages.size(); page++) {
            Set<PlacedWord> dropped = new HashSet<>();
            for (List<TextRow> block : margins.get(page)) {
                for (TextRow row : block) {
                    // On the first page, a large line is the title that the others repeat.
                    boolean isTitle = row.size() > bodySize * PrintedDocument.LARGER
                            && (page == 0 || row.size() > bodySize * 1.5);
                    boolean repeated = !isTitle
                            && shapesOf(row, page, bodySize)
                                    .anyMatch(shape -> repeats.getOrDefault(shape, 0L) >= needed);
                    if (repeated || (block.size() <= 2 && hasPageNumber(row, page, bodySize))) {
                        row.words().forEach(dropped::add);
                    }
                }
            }
            lastNumberOf(pages.get(page), bodySize).ifPresent(dropped::add);
            List<PlacedWord> body = pages.get(page).words().stream()
                    .filter(word -> !dropped.contains(word))
                    .toList();
            bodies.add(
                    body.isEmpty()
                            ? pages.get(page)
                            : pages.get(page)
                                    .with(
                                            body,
                                            pages.get(page).sideways().stream()
                                                    .filter(line -> sideways.getOrDefault(line, 0L) < needed
                                                            && !NAMES_THE_PAGE
                                                                    .matcher(line)
                                                                    .find())
                                                    .toList()));
        }
        return bodies;
    }

    /** A page's number may also follow a short body, far above the margin. */
    private static Optional<PlacedWord> lastNumberOf(PrintedPage page, double bodySize) {
        return page.words().stream()
                .max(Comparator.comparingDouble(PlacedWord::baseline))
                .filter(last -> last.baseline() > page.height() / 2
                        && last.size() <= bodySize * PrintedDocument.LARGER
                        && last.text().matches("\\d{1,3}"))
                .filter(last -> page.words().stream()
                                .filter(word -> last.baseline() - word.baseline() < 2 * APART * last.size())
                                .count()
                        == 1);
    }

    /** The blocks of a few rows that lie wholly in a margin, apart from the body. */
    private static List<List<TextRow>> marginsOf(PrintedPage page) {
        List<PlacedWord> near = page.words().stream()
                .filter(word -> !page.isInBody(word.baseline() - 3 * word.size())
                        || !page.isInBody(word.baseline() + 3 * word.size()))
                .toList();
        return Runs.split(
                        TextRow.of(TextSegment.of(near, List.of())),
                        (above, below) -> below.distanceFrom(above) > APART)
                .stream()
                .filter(block ->
                        block.size() <= MAX_ROWS && block.stream().noneMatch(row -> page.isInBody(row.baseline())))
                .filter(block -> block.stream().noneMatch(row -> isInATable(row, page)))
                .toList();
    }

    /** A table's rows may be far apart, and alike but for their figures. */
    private static boolean isInATable(TextRow row, PrintedPage page) {
        return row.segments().size() > 3
                || row.segments().stream().anyMatch(segment -> countsRows(segment, page))
                || (row.hasCells()
                        && page.rules().stream()
                                .anyMatch(rule -> rule.height() > row.size()
                                        && row.box().contains(rule.left(), row.baseline())
                                        && rule.contains(rule.left(), row.baseline())))
                || (row.hasCells()
                        && row.segments().stream()
                                .allMatch(segment ->
                                        page.words().stream().anyMatch(word -> isStackedWith(word, segment))));
    }

    /** A 1 with a 2 under it numbers a line, also on page 1. */
    private static boolean countsRows(TextSegment segment, PrintedPage page) {
        if (!DIGITS.matcher(segment.text()).matches()) {
            return false;
        }
        int number = Integer.parseInt(segment.text());
        return page.words().stream()
                .anyMatch(word -> isStackedWith(word, segment)
                        && word.text()
                                .equals(String.valueOf(number + (word.baseline() > segment.baseline() ? 1 : -1))));
    }

    private static boolean isStackedWith(PlacedWord word, TextSegment segment) {
        double distance = Math.abs(word.baseline() - segment.baseline()) / segment.size();
        return distance > 0.5
                && distance < 2.6
                && (Math.abs(word.left() - segment.box().left()) < 0.5
                        || Math.abs(word.right() - segment.box().right()) < 0.5);
    }

    /** A number far from a line's words may also be its value, so it must be this page's, or the line be in small print. */
    private static boolean hasPageNumber(TextRow row, int page, double bodySize) {
        boolean isSmall = row.size() < bodySize - SMALLER;
        return NAMES_THE_PAGE.matcher(row.text()).find()
                || PAGE_NUMBER.matcher(row.text()).matches()
                || (!row.isBold()
                        && row.gaps() > 3
                        && row.segments().stream()
                                .map(TextSegment::text)
                                .anyMatch(text -> PAGE_NUMBER.matcher(text).matches()
                                        && (isSmall || text.equals(String.valueOf(page + 1)))));
    }

    /** Its text, and the same with each number that may count the pages as its distance from this one. "Step 2" in bold counts none. */
    private static Stream<String> shapesOf(TextRow row, int page, double bodySize) {
        String text = row.text();
        boolean isHeading = row.isBold() || row.size() > bodySize + SMALLER;
        return Stream.concat(
                Stream.of(text),
                DIGITS.matcher(text)
                        .results()
                        .filter(number -> row.segments().stream()
                                        .anyMatch(segment ->
                                                segment.text().equals(number.group()) && (!isHeading || row.gaps() > 3))
                                || (!isHeading
                                        && Math.abs(Integer.parseInt(number.group()) - page) <= MAX_PAGES_BEFORE))
                        .map(number -> text.substring(0, number.start()) + "#"
                                + (Integer.parseInt(number.group()) - page) + text.substring(number.end())));
    }
}
