package dev.lastro.text.extraction.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words on one baseline with no wide gap between them: a line of a column, or of a cell. */
record TextSegment(List<PlacedWord> words, Box box, String text) implements Placed {

    // Distances are in ems: multiples of the font's size.
    private static final double SAME_BASELINE = 0.3;
    private static final double WORD_GAP = 0.12;
    private static final double COLUMN_GAP = 0.8;
    private static final double GAP_BETWEEN_FIGURES = 0.42;
    private static final double WIDEST_GAP_AFTER_SIGN = 8;
    private static final double NARROWEST_PROSE = 10;

    private static final Pattern FIGURE = Pattern.compile("[^\\p{L}\\d]*\\d\\P{L}*\\^?\\p{L}?|[-–—]");
    private static final Pattern LEADER = Pattern.compile("[.…_·]{4,}$");
    private static final Pattern BELONGS_TO_NEXT = Pattern.compile("R?\\p{Sc}|" + TextRow.BULLETS);

    /** From top to bottom, and from left to right. */
    static List<TextSegment> of(List<PlacedWord> words, List<Box> rules) {
        List<Box> upright =
                rules.stream().filter(rule -> rule.height() > rule.width()).toList();
        List<TextSegment> segments = new ArrayList<>();
        for (List<PlacedWord> line : Runs.ofNear(words, PlacedWord::baseline, word -> SAME_BASELINE * word.size())) {
            List<PlacedWord> sorted = line.stream()
                    .flatMap(TextSegment::withoutLeader)
                    .sorted(Comparator.comparingDouble(PlacedWord::left))
                    .toList();
            List<Box> crossing = upright.stream()
                    .filter(rule ->
                            rule.contains(rule.left(), line.getFirst().box().centreY()))
                    .toList();
            Runs.split(sorted, (left, right) -> areApart(left, right, crossing))
                    .forEach(run -> segments.add(joining(run)));
        }
        return segments;
    }

    static TextSegment joining(List<PlacedWord> words) {
        StringBuilder text = new StringBuilder();
        PlacedWord previous = words.getFirst();
        Box box = previous.box();
        for (PlacedWord word : words) {
            double gap = (word.left() - previous.right()) / word.size();
            boolean spaced = gap > WORD_GAP
                    || (word.spaced() && gap > -WORD_GAP && !RightToLeft.isIn(word.text()))
                    || gap < -COLUMN_GAP;
            text.append(spaced && !text.isEmpty() ? " " : "").append(word.text());
            box = box.union(word.box());
            previous = word;
        }
        return new TextSegment(words, box, RightToLeft.inReadingOrder(text.toString()));
    }

    static boolean isFigure(String text) {
        return FIGURE.matcher(text).matches();
    }

    double baseline() {
        return words.getLast().baseline();
    }

    double size() {
        return words.get(words.size() / 2).size();
    }

    /** Whether it is long enough, and has letters enough, to be a full line of running text. */
    boolean isProse() {
        return box.width() >= NARROWEST_PROSE * size()
                && 2 * text.chars().filter(Character::isLetter).count() > text.length();
    }

    /** Whether it may go on from the line above: it starts with a letter that is no capital. */
    static boolean startsLow(String text) {
        return !text.isEmpty() && Character.isLetter(text.charAt(0)) && !Character.isUpperCase(text.charAt(0));
    }

    /** The dots that lead the eye to a figure are a gap. */
    private static Stream<PlacedWord> withoutLeader(PlacedWord word) {
        String text = word.text().length() < 4
                        || Character.isLetter(word.text().charAt(word.text().length() - 1))
                ? word.text()
                : LEADER.matcher(word.text()).replaceFirst("");
        if (text.length() == word.text().length()) {
            return Stream.of(word);
        }
        double right = Math.min(word.right(), word.left() + text.length() * word.size() / 2);
        return text.isEmpty()
                ? Stream.empty()
                : Stream.of(new PlacedWord(
                        text, word.left(), right, word.baseline(), word.size(), word.bold(), word.spaced()));
    }

    private static boolean areApart(PlacedWord left, PlacedWord right, List<Box> rules) {
        double gap = (right.left() - left.right()) / Math.min(left.size(), right.size());
        if (gap > WORD_GAP
                && rules.stream().anyMatch(rule -> rule.left() > left.right() - 1 && rule.left() < right.left() + 1)) {
            return true;
        }
        if (gap <= GAP_BETWEEN_FIGURES
                || (gap < WIDEST_GAP_AFTER_SIGN
                        && BELONGS_TO_NEXT.matcher(left.text()).matches())) {
            return false;
        }
        return gap > COLUMN_GAP || (isFigure(left.text()) && isFigure(right.text()) && !right.spaced());
    }
}
