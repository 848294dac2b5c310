package dev.lastro.text.analysis;

import dev.lastro.text.language.Language;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds a query's words in a passage, by the terms that made it a hit. */
public final class Highlighter {

    /** A stretch of the passage, in code points. */
    public record Mark(int start, int end) {}

    private Highlighter() {}

    /** In order, and none overlapping. A stop word is marked only within a phrase, or if the query has nothing else. */
    public static List<Mark> marks(String passage, Language language, AnalysedQuery query) {
        List<Word> words = Segmenter.words(passage);
        boolean onlyStopWords = query.phrases().isEmpty()
                && query.words().stream().allMatch(word -> word.in(language).isStopWord());
        Set<String> asked = query.words().stream()
                .map(word -> word.in(language))
                .filter(reading -> onlyStopWords || !reading.isStopWord())
                .flatMap(reading -> reading.terms().stream())
                .collect(Collectors.toSet());
        BitSet marked = new BitSet();
        words.stream().filter(word -> has(word, language, asked)).forEach(word -> marked.set(word.start(), word.end()));
        List<Word> sequence =
                words.stream().filter(word -> word.kind().isSequential()).toList();
        query.phrases().forEach(phrase -> markPhrase(phrase, sequence, language, marked));
        return inCodePoints(marked, passage);
    }

    private static void markPhrase(List<QueryWord> phrase, List<Word> sequence, Language language, BitSet marked) {
        for (int first = 0; first + phrase.size() <= sequence.size(); first++) {
            List<Word> stretch = sequence.subList(first, first + phrase.size());
            if (IntStream.range(0, phrase.size())
                    .allMatch(i -> has(
                            stretch.get(i), language, phrase.get(i).in(language).terms()))) {
                marked.set(stretch.getFirst().start(), stretch.getLast().end());
            }
        }
    }

    private static boolean has(Word word, Language language, Collection<String> asked) {
        return Analyser.terms(word, language).stream().anyMatch(asked::contains);
    }

    private static List<Mark> inCodePoints(BitSet chars, String passage) {
        List<Mark> marks = new ArrayList<>();
        int start = chars.nextSetBit(0);
        while (start >= 0) {
            int end = chars.nextClearBit(start);
            marks.add(new Mark(passage.codePointCount(0, start), passage.codePointCount(0, end)));
            start = chars.nextSetBit(end);
        }
        return marks;
    }
}
