package dev.lastro.text.analysis;

import dev.lastro.text.language.Language;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A word of a query, as each of a tenant's languages reads it. A passage is held against the reading of its own language,
 * so the query's language is never guessed.
 *
 * @param share how much it counts beside an ordinary word's 1, unless it is a stop word
 */
public record QueryWord(Word word, double share, Map<Language, Reading> readings) {

    /**
     * One language's terms for the word. A passage that has any of them has the word.
     *
     * @param isStopWord whether it only holds that language's sentences together
     */
    public record Reading(List<String> terms, boolean isStopWord) {}

    /** "How" and "my" are rare in documents, so idf alone would let them decide. They still count, as in "The Who". */
    private static final double STOP_WORD_WEIGHT = 0.2;

    /** Of all an identifier's parts together, so that no repeating of them outweighs the whole. */
    private static final double PARTS_WEIGHT = 0.5;

    private static final double VARIANT_WEIGHT = 0.5;

    private static final Reading NONE = new Reading(List.of(), false);

    static QueryWord of(Word word, List<Word> query, Set<Language> languages) {
        Map<Language, Reading> readings = new EnumMap<>(Language.class);
        for (Language language : languages) {
            boolean isStopWord = word.kind().isSequential() && StopWords.has(language, word.text());
            readings.put(language, new Reading(Analyser.terms(word, language), isStopWord));
        }
        double share = switch (word.kind()) {
            case PLAIN, IDENTIFIER -> 1;
            case VARIANT -> VARIANT_WEIGHT;
            case PART -> PARTS_WEIGHT / partsOfIdentifier(word, query);
        };
        return new QueryWord(word, share, readings);
    }

    public Reading in(Language language) {
        return readings.getOrDefault(language, NONE);
    }

    /** How much it counts for a passage in this language, beside an ordinary word's 1. */
    public double weight(Language language) {
        return in(language).isStopWord() ? STOP_WORD_WEIGHT * share : share;
    }

    /** Those of every language. */
    public SortedSet<String> terms() {
        return readings.values().stream()
                .flatMap(reading -> reading.terms().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static long partsOfIdentifier(Word part, List<Word> query) {
        return query.stream()
                .filter(whole -> whole.kind() == Word.Kind.IDENTIFIER && whole.covers(part))
                .mapToLong(whole -> query.stream()
                        .filter(other -> other.kind() == Word.Kind.PART && whole.covers(other))
                        .count())
                .max()
                .orElse(1);
    }
}
