package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.text.language.Language;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Scores passages against one query's terms. */
final class Bm25 {

    private static final double K1 = 1.2;
    private static final double B = 0.75;

    private final QueryTerms terms;
    private final double averageWords;
    private final Map<String, Double> idfs;

    Bm25(QueryTerms terms, TermStatistics statistics) {
        this.terms = terms;
        this.averageWords = statistics.averageWords();
        this.idfs = terms.all().stream().collect(Collectors.toMap(lexeme -> lexeme, statistics::idf));
    }

    /** Scores a passage of so many words by how often each of the query's lexemes stands in it. */
    double score(Language language, Map<String, Integer> occurrences, int words) {
        double damping = K1 * (1 - B + B * words / averageWords);
        Set<String> asked = terms.in(language);
        double score = 0;
        for (Map.Entry<String, Integer> found : occurrences.entrySet()) {
            if (asked.contains(found.getKey())) {
                int count = found.getValue();
                score += requireNonNull(idfs.get(found.getKey())) * count * (K1 + 1) / (count + damping);
            }
        }
        return score;
    }
}
