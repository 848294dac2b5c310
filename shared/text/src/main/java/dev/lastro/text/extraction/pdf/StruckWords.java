package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.layout.Box;
import dev.lastro.text.extraction.layout.PlacedWord;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Marks the words that a line runs through. The line must begin and end with words, which a chart's does not. */
final class StruckWords {

    /** In ems above the baseline. */
    private static final double LOWEST = 0.15;

    private static final double HIGHEST = 0.5;

    /** In ems: a line may take in the space after a word. */
    private static final double OVERHANG = 0.4;

    private StruckWords() {}

    static List<PlacedWord> mark(List<PlacedWord> words, List<Box> rules) {
        NavigableMap<Double, List<PlacedWord>> byBaseline =
                words.stream().collect(Collectors.groupingBy(PlacedWord::baseline, TreeMap::new, Collectors.toList()));
        Set<PlacedWord> struck = new HashSet<>();
        for (Box rule : rules) {
            Map.Entry<Double, List<PlacedWord>> line = rule.height() == 0 ? byBaseline.higherEntry(rule.top()) : null;
            List<PlacedWord> under = line == null
                    ? List.of()
                    : line.getValue().stream()
                            .filter(word -> runsThrough(rule, word))
                            .toList();
            if (!under.isEmpty()
                    && under.getFirst().left() - rule.left()
                            < OVERHANG * under.getFirst().size()
                    && rule.right() - under.getLast().right()
                            < OVERHANG * under.getLast().size()) {
                struck.addAll(under);
            }
        }
        return struck.isEmpty()
                ? words
                : words.stream()
                        .map(word -> struck.contains(word) ? marked(word) : word)
                        .toList();
    }

    private static boolean runsThrough(Box rule, PlacedWord word) {
        double height = (word.baseline() - rule.top()) / word.size();
        return height > LOWEST && height < HIGHEST && rule.left() < word.left() + 1 && rule.right() > word.right() - 1;
    }

    private static PlacedWord marked(PlacedWord word) {
        return new PlacedWord(
                InlineText.of(word.text(), InlineText.Style.STRUCK),
                word.left(),
                word.right(),
                word.baseline(),
                word.size(),
                word.bold(),
                word.spaced());
    }
}
