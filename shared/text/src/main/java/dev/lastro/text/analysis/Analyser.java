package dev.lastro.text.analysis;

import dev.lastro.text.language.Language;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The one way from text to terms, for passages, queries, highlights and the checks of an answer. */
public final class Analyser {

    /**
     * A passage as the text index holds it.
     *
     * @param length in words, each identifier counted by its parts
     */
    public record Indexed(Map<String, SortedSet<Integer>> positions, int length) {}

    private Analyser() {}

    public static Indexed index(String text, Language language) {
        Map<String, SortedSet<Integer>> positions = new HashMap<>();
        int length = 0;
        for (Word word : Segmenter.words(text)) {
            length += word.kind().isSequential() ? 1 : 0;
            for (String term : terms(word, language)) {
                positions.computeIfAbsent(term, unused -> new TreeSet<>()).add(word.position());
            }
        }
        return new Indexed(positions, length);
    }

    /** Every word in order, in lower case and without accents, and not stemmed. An identifier is there whole and in parts. */
    public static List<String> foldedWords(String text) {
        return folded(text, word -> word.kind() != Word.Kind.VARIANT);
    }

    /** The whole identifiers alone, in the same form. */
    public static List<String> identifiers(String text) {
        return folded(text, word -> word.kind() == Word.Kind.IDENTIFIER);
    }

    static List<String> terms(Word word, Language language) {
        boolean hasDigit = word.text().chars().anyMatch(Character::isDigit);
        return Stemmer.of(hasDigit ? Language.SIMPLE : language).terms(word.text());
    }

    static String fold(String word) {
        return Stemmer.of(Language.SIMPLE).terms(word).stream().findFirst().orElse("");
    }

    private static List<String> folded(String text, Predicate<Word> isWanted) {
        return Segmenter.words(text).stream()
                .filter(isWanted)
                .map(word -> fold(word.text()))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
