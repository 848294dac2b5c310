package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A sentence's words beside those of its passages.
 *
 * @param novel its topics that no passage has
 */
record Wording(String sentence, Set<String> topics, Set<String> novel) {

    /** A capital that does not begin the sentence. */
    private static final Pattern NAME = Pattern.compile("(?<=[\\p{L}\\d,] )\\p{Lu}\\p{L}+");

    private static final double MOSTLY_NOVEL = 0.6;
    private static final double MUCH_NOVEL = 0.4;
    private static final int MANY_WORDS = 5;

    /** A sentence with this share of a line's topics restates that line. */
    private static final double RESTATED = 0.9;

    /** How many topics after a "not" say what it denies. */
    private static final int DENIED_TOPICS = 4;

    static Wording of(String sentence, List<CitedPassage> passages) {
        Set<String> novel = Vocabulary.topics(sentence);
        Premise.linesOf(passages).forEach(line -> novel.removeAll(line.subjects()));
        novel.removeAll(Framing.courteousWordsOf(sentence));
        // The fixed rules have found a source for each figure.
        novel.removeIf(Wording::isNumber);
        return new Wording(sentence, Vocabulary.topics(sentence), novel);
    }

    boolean isMostlyNovel() {
        return novelShare() > MOSTLY_NOVEL;
    }

    boolean hasAWordOfItsSource() {
        return topics.stream().anyMatch(word -> !novel.contains(word) && !isNumber(word));
    }

    private static boolean isNumber(String word) {
        return word.chars().allMatch(Character::isDigit);
    }

    private double novelShare() {
        return (double) novel.size() / Math.max(1, topics.size());
    }

    /** Whether it brings a name of its own, or more new words than a paraphrase does. */
    boolean straysFromItsSource(boolean strictly) {
        return isMostlyNovel()
                || (novelShare() >= MUCH_NOVEL && (strictly || novel.size() >= MANY_WORDS))
                || bringsAName();
    }

    boolean bringsAName() {
        return NAME.matcher(sentence)
                .results()
                .anyMatch(name -> !Collections.disjoint(Vocabulary.topics(name.group()), novel));
    }

    /** A short sentence sums nothing up, so its new words are likely its point. */
    boolean isShort() {
        return topics.size() <= MANY_WORDS;
    }

    /** Whether it has all the line's words in their order, and adds no negation and no word that needs a source. */
    boolean copies(Premise line) {
        List<String> said = FixedRules.wordsOf(line.text());
        int matched = 0;
        for (String word : FixedRules.wordsOf(sentence)) {
            if (matched < said.size() && word.equals(said.get(matched))) {
                matched++;
            }
        }
        return matched == said.size()
                && matched >= MANY_WORDS
                && novel.isEmpty()
                && topics.size() <= Vocabulary.topics(line.text()).size() + 1
                && Vocabulary.isNegative(sentence) == Vocabulary.isNegative(line.text());
    }

    /** "Firms could be part of the single market" is neutral to the model beside "Firms will not be part of the single market". */
    boolean affirmsWhatIsDeniedIn(Premise line) {
        return !Vocabulary.isNegative(sentence)
                && Vocabulary.negativeClauses(line.text()).stream().anyMatch(clause -> isAbout(clause, line));
    }

    /** Whether it has most of what follows the clause's negation, or draws on nothing but the clause. */
    private boolean isAbout(String negativeClause, Premise line) {
        Set<String> drawn = new HashSet<>(topics);
        drawn.removeIf(isShort() ? topic -> !line.subjects().contains(topic) : novel::contains);
        return Vocabulary.topicsAfterNegation(negativeClause).stream()
                                .limit(DENIED_TOPICS)
                                .filter(topics::contains)
                                .count()
                        >= DENIED_TOPICS - 1
                || (!drawn.isEmpty() && Vocabulary.topics(negativeClause).containsAll(drawn));
    }

    /** Whether it restates the line, and draws on no other. Then the model has seen all that could back it. */
    boolean alters(Premise line) {
        Set<String> said = Vocabulary.topics(line.text());
        long shared = said.stream().filter(topics::contains).count();
        return shared > 1 && shared >= RESTATED * said.size() && topics.size() - shared - novel.size() <= 1;
    }
}
