package dev.lastro.text.extraction.ocr;

import dev.lastro.text.extraction.layout.Box;
import dev.lastro.text.extraction.layout.PlacedWord;
import dev.lastro.text.extraction.layout.PrintedPage;
import dev.lastro.text.extraction.layout.RightToLeft;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Tesseract's table of words, as a page.
 *
 * @param confidence from 0 to 100, over all the words
 */
record RecognisedPage(PrintedPage page, double confidence) {

    private static final double POINTS_A_DOT = 72.0 / ScanReader.DOTS_AN_INCH;

    /** A line that Tesseract believes less is a stain or a part of a picture. */
    private static final double LEAST_CONFIDENCE = 35;

    /** Lines whose letters are within this factor of the usual size have that size: what differs is their shapes. */
    private static final double USUAL_SIZE = 1.45;

    private static final int COLUMNS = 12;

    private record RecognisedWord(String line, Box box, double confidence, String text) {}

    static RecognisedPage of(String table, int width, int height) {
        List<RecognisedWord> found = table.lines()
                .skip(1)
                .map(row -> row.split("\t", -1))
                .filter(row -> row.length == COLUMNS && !row[11].isBlank())
                .map(RecognisedPage::wordOf)
                .toList();
        Collection<List<RecognisedWord>> lines = found.stream()
                .collect(Collectors.groupingBy(RecognisedWord::line, LinkedHashMap::new, Collectors.toList()))
                .values();
        UnaryOperator<Box> turn = uprighting(lines, width * POINTS_A_DOT, height * POINTS_A_DOT);
        List<List<RecognisedWord>> believed = lines.stream()
                .filter(line -> confidenceOf(line) >= LEAST_CONFIDENCE)
                .map(line -> line.stream()
                        .map(word ->
                                new RecognisedWord(word.line(), turn.apply(word.box()), word.confidence(), word.text()))
                        .toList())
                .toList();
        double slope = median(believed.stream().filter(line -> line.size() > 3).mapToDouble(RecognisedPage::slopeOf));
        double usual =
                median(believed.stream().flatMapToDouble(line -> line.stream().mapToDouble(word -> sizeOf(line))));
        List<PlacedWord> words =
                believed.stream().flatMap(line -> place(line, slope, usual)).toList();
        return new RecognisedPage(
                PrintedPage.of(
                        turn.apply(new Box(0, 0, width * POINTS_A_DOT, height * POINTS_A_DOT))
                                .height(),
                        words),
                confidenceOf(found));
    }

    /** A scan is seldom straight, so each line is put where it would be without the page's slope. */
    private static Stream<PlacedWord> place(List<RecognisedWord> line, double slope, double usualSize) {
        double size = sizeOf(line) > USUAL_SIZE * usualSize
                ? Math.round(sizeOf(line) / usualSize * 2) * usualSize / 2
                : usualSize;
        double baseline = line.stream()
                .mapToDouble(word -> word.box().bottom() - slope * word.box().left())
                .sorted()
                .toArray()[line.size() / 3];
        return line.stream()
                .filter(word -> !word.text().equals("|"))
                .map(word -> new PlacedWord(
                        RightToLeft.asItStands(word.text()),
                        word.box().left(),
                        word.box().right(),
                        baseline,
                        size,
                        false,
                        true));
    }

    /** Tesseract reads a page that lies on its side, but gives the words' places as they lie. */
    private static UnaryOperator<Box> uprighting(Collection<List<RecognisedWord>> lines, double width, double height) {
        List<List<RecognisedWord>> telling = lines.stream()
                .filter(line -> !RightToLeft.isIn(line.getFirst().text()))
                .toList();
        double across = telling.stream()
                .mapToDouble(line ->
                        line.getLast().box().left() - line.getFirst().box().left())
                .sum();
        double down = telling.stream()
                .mapToDouble(line ->
                        line.getLast().box().top() - line.getFirst().box().top())
                .sum();
        if (Math.abs(across) >= Math.abs(down)) {
            return across >= 0
                    ? box -> box
                    : box -> Box.between(
                            width - box.left(), height - box.top(), width - box.right(), height - box.bottom());
        }
        return down > 0
                ? box -> Box.between(box.top(), width - box.left(), box.bottom(), width - box.right())
                : box -> Box.between(height - box.top(), box.left(), height - box.bottom(), box.right());
    }

    private static RecognisedWord wordOf(String[] row) {
        double[] at = Stream.of(row)
                .skip(6)
                .limit(4)
                .mapToDouble(dots -> Integer.parseInt(dots) * POINTS_A_DOT)
                .toArray();
        return new RecognisedWord(
                String.join(".", row[2], row[3], row[4]),
                new Box(at[0], at[1], at[0] + at[2], at[1] + at[3]),
                Double.parseDouble(row[10]),
                row[11].strip());
    }

    /** Most words have a tall letter and no deep one, and so three quarters of the font's size. */
    private static double sizeOf(List<RecognisedWord> line) {
        return Math.max(1, median(line.stream().mapToDouble(word -> word.box().height())) / 0.75);
    }

    private static double slopeOf(List<RecognisedWord> line) {
        Box first = line.getFirst().box();
        Box last = line.getLast().box();
        return (last.top() + last.bottom() - first.top() - first.bottom())
                / 2
                / Math.max(1, Math.abs(last.left() - first.left()));
    }

    private static double confidenceOf(List<RecognisedWord> words) {
        return words.stream().mapToDouble(RecognisedWord::confidence).average().orElse(0);
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    }
}
