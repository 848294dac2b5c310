package dev.lastro.index.search;

import dev.lastro.index.statistics.TermStatistics;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.analysis.QueryWord;
import dev.lastro.text.analysis.Word;
import dev.lastro.text.language.Language;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Scores passages against one query's words. */
final class Bm25 {

    private static final double K1 = 1.2;
    private static final double B = 0.75;

    /** A word as one language reads it. What it adds to a passage of average length that has it once is its importance. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Weighted(List<String> terms, double[] weightedIdfs, double importance) {}

    /** All the words in one language, weighed once for the hundreds of passages that a search scores. */
    private record Reading(List<Weighted> words, double importance) {}

    private final List<QueryWord> words;
    private final TermStatistics statistics;
    private final Map<Language, Reading> readings = new EnumMap<>(Language.class);

    Bm25(AnalysedQuery query, TermStatistics statistics) {
        this.words = query.distinctWords();
        this.statistics = statistics;
    }

    List<QueryWord> words() {
        return words;
    }

    long passages() {
        return statistics.passages();
    }

    /** A word that has several terms counts once, by the best of them. */
    double score(Match match) {
        double damping = K1 * (1 - B + B * match.length() / statistics.averageLength());
        double score = 0;
        for (Weighted word : in(match.language()).words()) {
            double best = 0;
            for (int i = 0; i < word.terms().size(); i++) {
                int[] positions = match.positions().get(word.terms().get(i));
                if (positions != null) {
                    best = Math.max(
                            best, word.weightedIdfs()[i] * positions.length * (K1 + 1) / (positions.length + damping));
                }
            }
            score += best;
        }
        return score;
    }

    /** The score as a share of what a passage of average length gets for having each word once. It can be above 1. */
    double normalised(Match match) {
        return share(score(match), match.language());
    }

    /** The share of the query's words that the passage has, each by its importance. */
    double coverage(Match match) {
        double covered = 0;
        for (Weighted word : in(match.language()).words()) {
            covered += match.hasAny(word.terms()) ? word.importance() : 0;
        }
        return Math.min(1, share(covered, match.language()));
    }

    /** How many of the rarest words would weigh as much as the query does. */
    double queryLength(Language language) {
        return in(language).importance() / statistics.maxIdf();
    }

    /** What the word adds to a passage of average length that has it once. */
    double importance(QueryWord word, Language language) {
        return weigh(word, language).importance();
    }

    /**
     * The most that a passage can get from the word, for each list of terms that some language reads it as. One bound for all
     * would be that of a stem which no passage has, and would rule nothing out.
     */
    Map<List<String>, Double> bounds(QueryWord word) {
        Map<List<String>, Double> bounds = new LinkedHashMap<>();
        for (Language language : word.readings().keySet()) {
            Weighted weighted = weigh(word, language);
            Arrays.stream(weighted.weightedIdfs())
                    .forEach(idf -> bounds.merge(weighted.terms(), (K1 + 1) * idf, Math::max));
        }
        return bounds;
    }

    /** In about how many passages the word stands. */
    long frequency(QueryWord word) {
        return frequency(word.terms());
    }

    long frequency(Collection<String> terms) {
        return terms.stream().mapToLong(statistics::frequency).sum();
    }

    private double share(double score, Language language) {
        double whole = in(language).importance();
        return whole == 0 ? 0 : score / whole;
    }

    private Reading in(Language language) {
        return readings.computeIfAbsent(language, this::read);
    }

    /** A variant that the tenant does not use, such as "thirdparty" for third-party, is not missed. */
    private Reading read(Language language) {
        double importance = words.stream()
                .filter(word -> word.word().kind() != Word.Kind.VARIANT
                        || word.terms().stream().anyMatch(statistics.frequencies()::containsKey))
                .mapToDouble(word -> importance(word, language))
                .sum();
        return new Reading(words.stream().map(word -> weigh(word, language)).toList(), importance);
    }

    private Weighted weigh(QueryWord word, Language language) {
        List<String> terms = word.in(language).terms();
        double[] idfs = terms.stream()
                .mapToDouble(term -> word.weight(language) * statistics.idf(term))
                .toArray();
        return new Weighted(terms, idfs, Arrays.stream(idfs).min().orElse(0));
    }
}
