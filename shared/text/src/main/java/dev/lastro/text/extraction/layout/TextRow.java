package dev.lastro.text.extraction.layout;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The segments that stand side by side in one column of a page, from left to right. */
record TextRow(List<TextSegment> segments, Box box, double size, String text) {

    static final String BULLETS = "[•◦▪▫■□●○‣⁃∙·➢➤►✓❖\\uE000-\\uF8FF]";

    private static final Pattern NUMBER = Pattern.compile(
            "\\(?(?:\\d{1,3}|\\p{L}|[ivxIVX]{1,5})[.)]|\\d{1,2}(?:\\.\\d{1,2}){1,4}\\.?|[-–*o]|\\[\\d{1,3}]");
    private static final Pattern CAPTION = Pattern.compile(
            "(?i)(?:table|figure|exhibit|chart|tabela|quadro|figura|tabla|tableau) ?\\p{Lu}{0,2}[-.]?\\d|(?:sources?|fontes?|notes?|notas?) ?:");
    private static final double SAME_ROW = 0.45;

    static List<TextRow> of(List<TextSegment> segments) {
        return Runs.ofNear(segments, TextSegment::baseline, segment -> SAME_ROW * segment.size()).stream()
                .map(TextRow::joining)
                .toList();
    }

    private static TextRow joining(List<TextSegment> unsorted) {
        List<TextSegment> segments = unsorted.stream()
                .sorted(Comparator.comparingDouble(segment -> segment.box().left()))
                .toList();
        TextSegment longest = Collections.max(
                segments, Comparator.comparingInt(segment -> segment.text().length()));
        return new TextRow(
                segments,
                segments.stream().map(TextSegment::box).reduce(Box::union).orElseThrow(),
                longest.size(),
                textOf(segments));
    }

    private static String textOf(List<TextSegment> segments) {
        String text = segments.stream().map(TextSegment::text).collect(Collectors.joining(" "));
        return RightToLeft.governs(text)
                ? segments.reversed().stream().map(TextSegment::text).collect(Collectors.joining(" "))
                : text;
    }

    double baseline() {
        return segments.getFirst().baseline();
    }

    Stream<PlacedWord> words() {
        return segments.stream().flatMap(segment -> segment.words().stream());
    }

    boolean isBold() {
        return words().allMatch(word -> word.bold() || word.text().length() == 1);
    }

    boolean isCaption() {
        return CAPTION.matcher(segments.getFirst().text()).lookingAt() && segments.size() <= 2;
    }

    /** Whether it may be a row of a table. A list's number and its item are not two cells. */
    boolean hasCells() {
        boolean isItem = segments.size() == 2
                && NUMBER.matcher(segments.getFirst().text()).matches()
                && !TextSegment.isFigure(segments.getLast().text());
        return segments.size() > 1 && !isItem && !isCaption();
    }

    /** The width of all the gaps between its segments, in ems. */
    double gaps() {
        return (box.width()
                        - segments.stream()
                                .mapToDouble(segment -> segment.box().width())
                                .sum())
                / size;
    }

    /** From the baseline of a row above, in ems. */
    double distanceFrom(TextRow above) {
        return (baseline() - above.baseline()) / Math.max(size, above.size);
    }
}
