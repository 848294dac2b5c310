package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a page's tables and paragraphs, in reading order. */
final class PageLayout {

    sealed interface Part {
        record Table(Placed.Table cells) implements Part {}

        record Paragraph(PrintedParagraph lines) implements Part {}
    }

    private final PrintedPage page;
    private final Hyphenation hyphenation;
    private final List<Box> rulesAcross;
    private final List<Placed> items = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();

    private PageLayout(PrintedPage page, Hyphenation hyphenation) {
        this.page = page;
        this.hyphenation = hyphenation;
        this.rulesAcross = RuleGrid.joinedAcross(page.rules().stream()
                .filter(rule -> rule.width() > rule.height())
                .toList());
    }

    static List<Part> of(PrintedPage page, Hyphenation hyphenation) {
        return new PageLayout(page, hyphenation).read();
    }

    private List<Part> read() {
        items.addAll(TextSegment.of(page.words(), page.rules()));
        takeRuledTables(page.rules(), grid -> true);
        if (!page.shades().isEmpty()) {
            takeRuledTables(
                    Stream.concat(
                                    page.rules().stream(),
                                    page.shades().stream().flatMap(shade -> RuleGrid.edgesOf(shade).stream()))
                            .toList(),
                    grid -> !goesOnBeyond(grid));
        }
        rulesAcross.forEach(rule -> items.add(new Placed.Rule(rule)));
        ReadingOrder.of(items).forEach(this::readColumn);
        return parts;
    }

    private void takeRuledTables(List<Box> rules, Predicate<RuleGrid> isWhole) {
        for (RuleGrid grid : RuleGrid.in(rules)) {
            Predicate<Placed> isInside = item -> grid.box().holdsCentreOf(item.box());
            List<Placed> inside = items.stream().filter(isInside).toList();
            if (inside.stream().allMatch(TextSegment.class::isInstance) && isWhole.test(grid)) {
                RuledTable.read(grid, ReadingOrder.segments(inside).toList(), hyphenation)
                        .ifPresent(table -> {
                            items.removeIf(isInside);
                            items.add(table);
                        });
            }
        }
    }

    /** Often only every other row is shaded, or the body and not the header. */
    private boolean goesOnBeyond(RuleGrid grid) {
        Box box = grid.box();
        List<TextSegment> beside = ReadingOrder.segments(items)
                .filter(segment -> segment.box().overlapAcross(box) > 0
                        && !box.holdsCentreOf(segment.box())
                        && segment.box().overlapDown(box) > -3 * segment.size())
                .toList();
        return TextRow.of(beside).stream()
                .anyMatch(row -> row.hasCells() && row.segments().size() >= Math.min(3, grid.columns()));
    }

    private void readColumn(List<Placed> column) {
        List<Placed> sorted = column.stream()
                .sorted(Comparator.comparingDouble(item -> item instanceof Placed.Table
                        ? item.box().top()
                        : item.box().centreY()))
                .toList();
        for (List<Placed> run :
                Runs.split(sorted, (above, below) -> above instanceof Placed.Table || below instanceof Placed.Table)) {
            if (run.getFirst() instanceof Placed.Table table) {
                parts.add(new Part.Table(table));
            } else {
                readRows(TextRow.of(ReadingOrder.segments(run).toList()));
            }
        }
    }

    private void readRows(List<TextRow> rows) {
        int taken = 0;
        int next = 0;
        while (next < rows.size()) {
            int end = rows.get(next).hasCells() ? AlignedTable.end(rows, next) : next + 1;
            int start = next;
            while (end > next + 1
                    && start > taken
                    && AlignedTable.heads(rows.get(start - 1), rows.subList(start, end))) {
                start--;
            }
            Optional<Placed.Table> table = AlignedTable.read(rows.subList(start, end), rulesAcross, hyphenation);
            if (table.isPresent()) {
                addLines(rows.subList(taken, start));
                parts.add(new Part.Table(table.get()));
                taken = end;
            }
            next = table.isPresent() ? end : next + Math.max(1, (end - next) / 4);
        }
        addLines(rows.subList(taken, rows.size()));
    }

    private void addLines(List<TextRow> rows) {
        for (PrintedParagraph paragraph : rows.isEmpty() ? List.<PrintedParagraph>of() : PrintedParagraph.in(rows)) {
            if (!parts.isEmpty()
                    && parts.getLast() instanceof Part.Paragraph(PrintedParagraph before)
                    && before.runsInto(paragraph)) {
                parts.set(parts.size() - 1, new Part.Paragraph(before.with(paragraph)));
            } else {
                parts.add(new Part.Paragraph(paragraph));
            }
        }
    }
}
