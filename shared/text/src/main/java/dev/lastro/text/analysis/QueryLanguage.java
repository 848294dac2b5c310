package dev.lastro.text.analysis;

import dev.lastro.text.language.Language;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Tells whether a query is in another language than a passage. A few words are too few for a detector, so it goes by stop words and script. */
public final class QueryLanguage {

    /** One stop word is often another language's ordinary word, as in "die cast". */
    private static final int CLEAR_LEAD = 2;

    private final Map<Language, Integer> stopWords = new EnumMap<>(Language.class);
    private final boolean inOtherScript;

    public QueryLanguage(AnalysedQuery query) {
        List<String> words = query.words().stream()
                .map(QueryWord::word)
                .filter(word -> word.kind().isSequential())
                .map(Word::text)
                .toList();
        words.stream()
                .flatMap(word -> StopWords.languagesOf(word).stream())
                .forEach(language -> stopWords.merge(language, 1, Integer::sum));
        inOtherScript =
                2 * words.stream().filter(QueryLanguage::isInOtherScript).count() > words.size();
    }

    /** Whether it is clearly in one of these languages, and not in the passage's. One that shows only by its script counts as {@code SIMPLE}. */
    public boolean isForeignTo(Language passage, Predicate<Language> among) {
        if (inOtherScript && passage.usesLatinScript() && passage != Language.SIMPLE) {
            return among.test(Language.SIMPLE);
        }
        // A language with no list would lose every count.
        boolean canTell = StopWords.areListed(passage) || (!inOtherScript && !passage.usesLatinScript());
        int needed = stopWords.getOrDefault(passage, 0) + CLEAR_LEAD;
        return canTell
                && stopWords.entrySet().stream()
                        .anyMatch(other -> other.getValue() >= needed && among.test(other.getKey()));
    }

    private static boolean isInOtherScript(String word) {
        int first = word.codePointAt(0);
        return Character.isLetter(first) && Character.UnicodeScript.of(first) != Character.UnicodeScript.LATIN;
    }
}
