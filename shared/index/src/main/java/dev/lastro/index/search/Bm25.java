package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.statistics.TermStatistics;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryWord;
import dev.lastro.text.analysis.Word;
import dev.lastro.text.language.Language;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Scores passages against one query's words. */
final class Bm25 {

    private static final double K1 = 1.2;
    private static final double B = 0.75;

    private final List<QueryWord> words;
    private final TermStatistics statistics;
    private final Map<String, Double> idfs;
    private final Map<Language, Double> totalImportance = new EnumMap<>(Language.class);

    Bm25(AnalysedQuery query, TermStatistics statistics) {
        this.words = query.distinctWords();
        this.statistics = statistics;
        this.idfs = query.terms().stream().collect(Collectors.toMap(term -> term, statistics::idf));
    }

    List<QueryWord> words() {
        return words;
    }

    /** A word that has several terms counts once, by the best of them. */
    double score(Match match) {
        double damping = K1 * (1 - B + B * match.length() / statistics.averageLength());
        double score = 0;
        for (QueryWord word : words) {
            double best = 0;
            for (String term : word.in(match.language()).terms()) {
                int[] positions = match.positions().get(term);
                if (positions != null) {
                    best = Math.max(best, idf(term) * positions.length * (K1 + 1) / (positions.length + damping));
                }
            }
            score += best == 0 ? 0 : best * word.weight(match.language());
        }
        return score;
    }

    /** The score as a share of what a passage of average length gets for having each word once. It can be above 1. */
    double normalised(Match match) {
        return share(score(match), match.language());
    }

    /** The share of the query's words that the passage has, each by its importance. */
    double coverage(Match match) {
        double covered = words.stream()
                .filter(match::has)
                .mapToDouble(word -> importance(word, match.language()))
                .sum();
        return Math.min(1, share(covered, match.language()));
    }

    /** What the word adds to a passage of average length that has it once. */
    double importance(QueryWord word, Language language) {
        return word.weight(language)
                * word.in(language).terms().stream()
                        .mapToDouble(this::idf)
                        .min()
                        .orElse(0);
    }

    /** No passage gets more from the word than this. */
    double bound(QueryWord word) {
        return (K1 + 1)
                * word.readings().keySet().stream()
                        .flatMapToDouble(language -> word.in(language).terms().stream()
                                .mapToDouble(term -> word.weight(language) * idf(term)))
                        .max()
                        .orElse(0);
    }

    /** In about how many passages the word stands. */
    long frequency(QueryWord word) {
        return word.terms().stream().mapToLong(statistics::frequency).sum();
    }

    private double share(double score, Language language) {
        double whole = totalImportance.computeIfAbsent(language, this::totalImportance);
        return whole == 0 ? 0 : score / whole;
    }

    /** A variant that the tenant does not use, such as "thirdparty" for third-party, is not missed. */
    private double totalImportance(Language language) {
        return words.stream()
                .filter(word -> word.word().kind() != Word.Kind.VARIANT
                        || word.terms().stream().anyMatch(statistics.frequencies()::containsKey))
                .mapToDouble(word -> importance(word, language))
                .sum();
    }

    private double idf(String term) {
        return requireNonNull(idfs.get(term));
    }
}
