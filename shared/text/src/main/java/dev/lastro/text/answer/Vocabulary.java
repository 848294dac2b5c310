package dev.lastro.text.answer;

import dev.lastro.text.analysis.Analyser;
import dev.lastro.text.language.Language;
import dev.lastro.text.language.LanguageDetector;
import dev.lastro.text.language.WordLists;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sorts the words of English, Portuguese and Spanish text by the part that they play. */
public final class Vocabulary {
    private static final WordLists WORDS = new WordLists(Vocabulary.class);
    private static final Map<String, String> FILLERS = WORDS.of("filler");
    private static final Map<String, String> DISCOURSE = WORDS.of("discourse");
    private static final Map<String, String> NEGATIONS = WORDS.of("negation");
    private static final Map<String, String> ASKS = WORDS.of("asks");
    private static final Map<String, String> DIRECTIONS = WORDS.of("direction");
    private static final Map<String, String> MODALS = WORDS.of("modal");

    /** A crude stem that needs no language: refund, refunds and refunded agree this far. */
    private static final int STEM_LENGTH = 6;

    private static final Pattern CONTRACTED_NOT = Pattern.compile("(?i)n['’`´]t\\b");
    private static final Pattern CLAUSE_END = Pattern.compile("[,;:.!?](?=\\s)");

    private Vocabulary() {}

    /** The stems of the words that name a subject, in order, each once. */
    public static Set<String> subjects(String text) {
        return wholeSubjects(text).stream().map(Vocabulary::stem).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The same, less the words with which a writer links and qualifies sentences, and which need no source. */
    public static Set<String> topics(String text) {
        return Analyser.foldedWords(text).stream()
                .filter(word -> isSubject(word) && !DISCOURSE.containsKey(word))
                .map(word -> stem(singular(word)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static boolean isNegative(String text) {
        return negations(text) > 0;
    }

    public static List<String> negativeClauses(String text) {
        return CLAUSE_END
                .splitAsStream(withoutContractions(text))
                .filter(Vocabulary::isNegative)
                .toList();
    }

    public static Set<String> topicsAfterNegation(String clause) {
        return topics(Analyser.foldedWords(withoutContractions(clause)).stream()
                .dropWhile(word -> !NEGATIONS.containsKey(word))
                .collect(Collectors.joining(" ")));
    }

    /** The same words whole, but for a plural: a stem does not tell an employee from an employer. */
    static Set<String> wholeSubjects(String text) {
        return Analyser.foldedWords(text).stream()
                .filter(Vocabulary::isSubject)
                .map(Vocabulary::singular)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static boolean isSubject(String word) {
        return !FILLERS.containsKey(word) && !NEGATIONS.containsKey(word) && !ASKS.containsKey(word);
    }

    /** In Portuguese, "no" is a preposition. */
    static long negations(String text) {
        List<String> words = Analyser.foldedWords(withoutContractions(text));
        boolean portuguese = words.contains("no") && isPortuguese(text);
        return words.stream()
                .filter(word -> NEGATIONS.containsKey(word) && !(portuguese && word.equals("no")))
                .count();
    }

    /** A "t" by itself is no negation, as in T-shirt. */
    private static String withoutContractions(String text) {
        return CONTRACTED_NOT.matcher(text).replaceAll(" not");
    }

    /** Which of who, when, where, why and how the text asks. */
    static Set<String> asks(String text) {
        return meanings(text, ASKS);
    }

    /** Each "to" and "from", in order. Only in Portuguese is "do" one of them. */
    static List<String> directions(String text) {
        boolean portuguese = isPortuguese(text);
        return Analyser.foldedWords(text).stream()
                .filter(word -> DIRECTIONS.containsKey(word) && (portuguese || !word.equals("do")))
                .map(DIRECTIONS::get)
                .toList();
    }

    /** Which of can, may, must, should and will the text says. */
    public static Set<String> modals(String text) {
        return meanings(text, MODALS);
    }

    /** Of a word that is already singular. */
    static String stem(String singular) {
        return hasDigit(singular) ? singular : singular.substring(0, Math.min(singular.length(), STEM_LENGTH));
    }

    private static String singular(String word) {
        return word.endsWith("s") && !hasDigit(word) ? word.substring(0, word.length() - 1) : word;
    }

    private static boolean hasDigit(String word) {
        return word.chars().anyMatch(Character::isDigit);
    }

    private static Set<String> meanings(String text, Map<String, String> kind) {
        return Analyser.foldedWords(text).stream()
                .filter(kind::containsKey)
                .map(kind::get)
                .collect(Collectors.toSet());
    }

    private static boolean isPortuguese(String text) {
        return LanguageDetector.choose(text, EnumSet.of(Language.PORTUGUESE, Language.SPANISH), Language.ENGLISH)
                == Language.PORTUGUESE;
    }
}
