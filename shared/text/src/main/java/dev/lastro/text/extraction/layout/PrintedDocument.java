package dev.lastro.text.extraction.layout;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds printed pages to a document. What is a heading, a running header or a broken word shows only over all of them. */
public final class PrintedDocument {

    /** A heading that is not bold has at least so many times the size of the body. */
    static final double LARGER = 1.15;

    private static final int LONGEST_HEADING = 160;
    private static final int MOST_HEADING_LINES = 3;
    private static final int DEEPEST_LEVEL = 4;
    private static final Pattern READS_AS_HEADING = Pattern.compile("(?s)(?=.*\\p{L}{2})\\P{Ll}.*[^,;]");

    private static final Pattern SECTION_NUMBER = Pattern.compile("[\\dIVX.]{1,9}|\\p{Lu}[.\\d]*");

    private final ExtractedDocument document;
    private final Hyphenation hyphenation;
    private final double bodySize;
    private final boolean bodyIsBold;
    private final List<Double> headingSizes = new ArrayList<>();

    /** Of the table that ended the page before, if one did. */
    private List<String> openHeader = List.of();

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
                case PageLayout.Part.Table(List<List<String>> rows) -> addTable(rows);
                case PageLayout.Part.Paragraph(PrintedParagraph paragraph) -> addParagraph(paragraph);
            }
            if (!(part instanceof PageLayout.Part.Table && part.equals(parts.getLast()))) {
                openHeader = List.of();
            }
        }
    }

    /** A table that goes on from the page before, with figures in its first row, gets that one's header. */
    private void addTable(List<List<String>> rows) {
        List<String> first = rows.getFirst();
        boolean goesOn = first.size() == openHeader.size()
                && IntStream.range(0, first.size())
                        .anyMatch(column -> TextSegment.isFigure(first.get(column))
                                && !TextSegment.isFigure(openHeader.get(column)));
        document.table(
                goesOn ? Stream.concat(Stream.of(openHeader), rows.stream()).toList() : rows);
        openHeader = goesOn ? openHeader : first;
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
        if (rows.size() > MOST_HEADING_LINES
                || paragraph.isBulleted()
                || rows.getFirst().isCaption()
                || rows.stream().anyMatch(row -> row.segments().size() > 2)) {
            return false;
        }
        String text = paragraph.text(hyphenation);
        boolean standsOut = paragraph.size() >= LARGER * bodySize
                || (!bodyIsBold
                        && paragraph.size() >= bodySize
                        && rows.size() < MOST_HEADING_LINES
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
