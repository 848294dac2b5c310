package dev.lastro.text.extraction.layout;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds printed pages to a document. What is a heading, a running header or a broken word shows only over all of them. */
public final class PrintedDocument {

    /** A heading that is not bold has at least so many times the size of the body. */
    static final double LARGER = 1.15;

    private static final int LONGEST_HEADING = 160;
    private static final int MAX_HEADING_LINES = 3;
    private static final int DEEPEST_LEVEL = 4;
    private static final Pattern READS_AS_HEADING = Pattern.compile("(?s)(?=.*\\p{L}{2})\\P{Ll}.*[^,;]");

    private static final Pattern SECTION_NUMBER = Pattern.compile("[\\dIVX.]{1,9}|\\p{Lu}[.\\d]*");

    private final ExtractedDocument document;
    private final Hyphenation hyphenation;
    private final double bodySize;
    private final boolean bodyIsBold;
    private final List<Double> headingSizes = new ArrayList<>();

    /** The table that ended the page before, if one did. */
    private Placed.@Nullable Table open;

    private PrintedDocument(List<PrintedPage> pages, ExtractedDocument document) {
        this.document = document;
        this.hyphenation = new Hyphenation(pages);
        this.bodySize =
                commonest(pages, word -> Math.round(word.size() * 2) / 2.0).orElse(0.0);
        this.bodyIsBold = commonest(pages, PlacedWord::bold).orElse(false);
    }

    /** Once each page is added, its index is given to {@code afterPage}. */
    public static void add(List<PrintedPage> pages, ExtractedDocument document, IntConsumer afterPage) {
        PrintedDocument printed = new PrintedDocument(pages, document);
        List<List<PageLayout.Part>> layouts = RunningHeaders.removeFrom(pages, printed.bodySize).stream()
                .map(page -> PageLayout.of(page, printed.hyphenation))
                .toList();
        printed.rankHeadings(layouts);
        for (int page = 0; page < pages.size(); page++) {
            document.startPage();
            printed.addPage(layouts.get(page));
            document.paragraph(printed.hyphenation.join(pages.get(page).sideways()));
            afterPage.accept(page);
        }
    }

    private void rankHeadings(List<List<PageLayout.Part>> layouts) {
        layouts.stream()
                .flatMap(List::stream)
                .flatMap(part ->
                        part instanceof PageLayout.Part.Paragraph(PrintedParagraph paragraph) && isHeading(paragraph)
                                ? Stream.of(paragraph.size())
                                : Stream.empty())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .forEach(headingSizes::add);
    }

    private void addPage(List<PageLayout.Part> parts) {
        for (PageLayout.Part part : parts) {
            switch (part) {
                case PageLayout.Part.Table(Placed.Table table) -> addTable(table);
                case PageLayout.Part.Paragraph(PrintedParagraph paragraph) -> addParagraph(paragraph);
            }
            if (!(part instanceof PageLayout.Part.Table && part.equals(parts.getLast()))) {
                open = null;
            }
        }
    }

    /** A table that goes on from the page before, with figures in its first row, gets that one's header. */
    private void addTable(Placed.Table table) {
        open = open == null ? table : continuing(open, table).orElse(table);
        document.table(open.rows());
    }

    /** A column may be empty on this page, so where there are fewer they are matched by their places. */
    private static Optional<Placed.Table> continuing(Placed.Table before, Placed.Table table) {
        List<String> header = before.rows().getFirst();
        List<Integer> places = table.columns().size() == header.size()
                ? IntStream.range(0, header.size()).boxed().toList()
                : table.columns().stream()
                        .map(column -> IntStream.range(0, header.size())
                                .filter(earlier ->
                                        before.columns().get(earlier).overlapAcross(column) > column.width() / 2)
                                .findFirst()
                                .orElse(-1))
                        .toList();
        List<List<String>> rows = table.rows().stream()
                .map(row -> IntStream.range(0, header.size())
                        .mapToObj(column -> places.contains(column) ? row.get(places.indexOf(column)) : "")
                        .toList())
                .toList();
        boolean goesOn = !places.contains(-1)
                && Set.copyOf(places).size() == places.size()
                && IntStream.range(0, header.size())
                        .anyMatch(column -> TextSegment.isFigure(rows.getFirst().get(column))
                                && !TextSegment.isFigure(header.get(column)));
        return goesOn
                ? Optional.of(new Placed.Table(
                        table.box(),
                        before.columns(),
                        Stream.concat(Stream.of(header), rows.stream()).toList()))
                : Optional.empty();
    }

    private void addParagraph(PrintedParagraph paragraph) {
        String text = paragraph.text(hyphenation);
        if (isHeading(paragraph)) {
            // Bold type of the body's size is a section's heading, never the title.
            int level =
                    Math.max(headingSizes.indexOf(paragraph.size()) + 1, paragraph.size() >= LARGER * bodySize ? 1 : 2);
            document.heading(Math.min(level, DEEPEST_LEVEL), text);
        } else if (paragraph.isBulleted()) {
            document.listItem(0, Block.ListItem.BULLET, text);
        } else {
            document.paragraph(text);
        }
    }

    private boolean isHeading(PrintedParagraph paragraph) {
        List<TextRow> rows = paragraph.rows();
        if (rows.size() > MAX_HEADING_LINES
                || paragraph.isBulleted()
                || rows.getFirst().isCaption()
                || rows.stream().anyMatch(row -> row.segments().size() > 2)) {
            return false;
        }
        String text = paragraph.text(hyphenation);
        boolean standsOut = paragraph.size() >= LARGER * bodySize
                || (!bodyIsBold
                        && paragraph.size() >= bodySize
                        && rows.size() < MAX_HEADING_LINES
                        && rows.stream()
                                .allMatch(row -> row.isBold()
                                        && (row.segments().size() == 1
                                                || SECTION_NUMBER
                                                        .matcher(row.segments()
                                                                .getFirst()
                                                                .text())
                                                        .matches())));
        boolean isASentence = text.endsWith(".") && paragraph.size() < 1.5 * bodySize;
        return standsOut
                && !isASentence
                && text.length() <= LONGEST_HEADING
                && READS_AS_HEADING.matcher(text).matches();
    }

    private static <T> Optional<T> commonest(List<PrintedPage> pages, Function<PlacedWord, T> property) {
        Map<T, Integer> letters = pages.stream()
                .flatMap(page -> page.words().stream())
                .collect(Collectors.groupingBy(
                        property, Collectors.summingInt(word -> word.text().length())));
        return letters.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
