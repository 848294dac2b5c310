package dev.lastro.text.analysis;

import dev.lastro.text.language.Language;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A query's words, and the phrases that it has between quotation marks.
 *
 * @param words in their order, with repeats
 */
public record AnalysedQuery(List<QueryWord> words, List<List<QueryWord>> phrases) {

    /** The rest of a longer query goes only to the embedding model. */
    private static final int MAX_WORDS = 256;

    /** A straight mark after a digit is a number of inches. */
    private static final Pattern QUOTED = Pattern.compile("(?:(?<![\\p{L}\\d])\"|[“„«])([^\"“”„«»]+)[\"”“»]");

    public static AnalysedQuery of(String text, Set<Language> languages) {
        List<Word> written = Segmenter.words(text).stream().limit(MAX_WORDS).toList();
        // In a sentence that is all capitals, no word is an acronym.
        boolean isShouted = text.chars().noneMatch(Character::isLowerCase)
                && written.stream()
                                .filter(word -> word.kind() == Word.Kind.PLAIN)
                                .count()
                        > 2;
        List<QueryWord> words = written.stream()
                .filter(word -> !(isShouted && Stemmer.isVerbatim(word.text())))
                .map(word -> QueryWord.of(word, written, languages))
                .filter(word -> !word.terms().isEmpty())
                .toList();
        List<List<QueryWord>> phrases = QUOTED.matcher(text)
                .results()
                .map(quoted -> words.stream()
                        .filter(asked -> asked.word().kind().isSequential()
                                && asked.word().start() >= quoted.start()
                                && asked.word().end() <= quoted.end())
                        .toList())
                .filter(phrase -> !phrase.isEmpty())
                .toList();
        return new AnalysedQuery(words, phrases);
    }

    /** Each word once, however often the query repeats it. */
    public List<QueryWord> distinctWords() {
        Set<Set<String>> seen = new HashSet<>();
        return words.stream().filter(word -> seen.add(word.terms())).toList();
    }

    public SortedSet<String> terms() {
        return words.stream().flatMap(word -> word.terms().stream()).collect(Collectors.toCollection(TreeSet::new));
    }
}
