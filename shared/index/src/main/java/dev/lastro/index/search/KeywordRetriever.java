package dev.lastro.index.search;

import dev.lastro.text.analysis.QueryWord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the passages with the highest BM25 without reading every match, in the manner of MaxScore and WAND.
 *
 * <p>Each word has a bound: the most that it can add to a score. Words are taken in turn, from the highest bound down. The
 * passages found so far set a threshold, and the text index is asked only for those that have the next word, and enough of
 * the later ones to reach it. The search ends when all the remaining words together fall short. A word that the tenant's
 * languages stem differently is taken as several.
 */
final class KeywordRetriever {

    /** How many passages the first statement's words may stand in. Each later statement may cover more. */
    private static final int FIRST_REACH = 500;

    private static final int REACH_GROWTH = 8;

    /** Bounds one statement's time. Only a query with nothing but very common words comes near it. */
    private static final int MAX_MATCHES = 100_000;

    /** The last words, whose bounds add up to less than this share of the threshold, are taken to be in every passage. */
    private static final double NEGLIGIBLE_SHARE = 0.25;

    /** Bounds the size of one word's condition, since the index evaluates all of it for each passage that has the word. */
    private static final int MAX_CONDITION_WORDS = 48;

    private static final int MAX_CONDITION_DEPTH = 2;

    /**
     * In a large tenant, a hybrid search expects of a word no more than this share of its bound, which only a short passage or
     * one that repeats it exceeds. That reads a fifth of the passages, and changes under one hit in a hundred.
     */
    private static final double LIKELY_SHARE_OF_BOUND = 0.55;

    private static final int LARGE_TENANT = 20_000;

    /** A word in so few passages is looked up whatever the threshold: it may be a code that counts for more than its BM25. */
    private static final int RARE_WORD_PASSAGES = 50;

    private record Bounded(String condition, double bound, long passages) {}

    private final Bm25 bm25;
    private final List<Match> known;
    private final List<Bounded> words;
    private final long rareWords;

    /** For each word, the sum of its bound and those of all later words; and then 0. */
    private final double[] remaining;

    private KeywordRetriever(Bm25 bm25, double shareOfBound, List<Match> known) {
        this.bm25 = bm25;
        this.known = known;
        this.words = bm25.words().stream()
                .flatMap(word -> bm25.bounds(word).entrySet().stream())
                .map(stem -> new Bounded(
                        TsQuery.anyOf(stem.getKey()), shareOfBound * stem.getValue(), bm25.frequency(stem.getKey())))
                .sorted(Comparator.comparingDouble(Bounded::bound).reversed())
                .toList();
        this.rareWords = words.stream()
                .takeWhile(word -> word.passages() <= RARE_WORD_PASSAGES)
                .count();
        this.remaining = new double[words.size() + 1];
        for (int i = words.size() - 1; i >= 0; i--) {
            remaining[i] = remaining[i + 1] + words.get(i).bound();
        }
    }

    static KeywordRetriever exact(Bm25 bm25) {
        return new KeywordRetriever(bm25, 1, List.of());
    }

    /** The passages that the vector side has found set the first threshold. */
    static KeywordRetriever besideVectors(Bm25 bm25, List<Match> nearest) {
        return new KeywordRetriever(bm25, bm25.passages() > LARGE_TENANT ? LIKELY_SHARE_OF_BOUND : 1, nearest);
    }

    /**
     * Up to {@code count} matches, best first. The first {@code exact} are the true best; the rest are the best that were met on the way.
     *
     * @param phrases that every match must have
     */
    List<Match> best(PassageScan scan, int count, int exact, List<List<QueryWord>> phrases) {
        List<String> required = phrases.stream().map(TsQuery::phrase).toList();
        TopMatches top = new TopMatches(bm25::score, count);
        known.forEach(top::offer);
        long reach = FIRST_REACH;
        int next = 0;
        while (next < words.size() && mayReach(next, top.scoreAt(exact))) {
            if (top.scoreAt(exact) == 0 && words.get(next).passages() > reach + exact) {
                // Some of a common word's passages give a threshold, which may spare reading most of the others.
                scan.forEachMatching(List.of(words.get(next).condition()), required, FIRST_REACH + exact, top::offer);
            }
            int end = endOfReach(next, reach);
            List<String> conditions = conditions(next, end, top.scoreAt(exact));
            scan.forEachMatching(conditions, required, MAX_MATCHES, top::offer);
            next = end;
            reach *= REACH_GROWTH;
        }
        return top.best();
    }

    /** One word at least, and as many as stand in no more than so many passages. */
    private int endOfReach(int first, long passages) {
        int end = first + 1;
        long covered = words.get(first).passages();
        while (end < words.size() && covered + words.get(end).passages() <= passages) {
            covered += words.get(end++).passages();
        }
        return end;
    }

    /** For each of these words, what a passage must have to reach the threshold if it has no earlier word. */
    private List<String> conditions(int first, int end, double threshold) {
        int weighty = words.size();
        while (weighty > first + 1 && boundFrom(weighty - 1, words.size()) < NEGLIGIBLE_SHARE * threshold) {
            weighty--;
        }
        double needed = threshold - boundFrom(weighty, words.size());
        List<String> conditions = new ArrayList<>();
        for (int i = first; i < end && (i == first || mayReach(i, threshold)); i++) {
            conditions.add(i < rareWords ? words.get(i).condition() : new Condition(weighty).deepest(i, needed));
        }
        return conditions;
    }

    private boolean mayReach(int word, double threshold) {
        return word < rareWords || boundFrom(word, words.size()) >= threshold;
    }

    private double boundFrom(int first, int end) {
        return remaining[first] - remaining[end];
    }

    /** Spells out which words add up to a score. Where that would take too many, it asks for less, which loses no match. */
    private final class Condition {

        private final int end;
        private int wordsNamed;

        Condition(int end) {
            this.end = end;
        }

        String deepest(int word, double needed) {
            String condition = words.get(word).condition();
            for (int depth = 1; depth <= MAX_CONDITION_DEPTH; depth++) {
                wordsNamed = 0;
                String deeper = startingWith(word, needed, depth);
                if (wordsNamed > MAX_CONDITION_WORDS) {
                    break;
                }
                condition = deeper;
            }
            return condition;
        }

        private String startingWith(int word, double needed, int depth) {
            wordsNamed++;
            double missing = needed - words.get(word).bound();
            List<String> ways = new ArrayList<>();
            for (int next = word + 1;
                    depth > 0 && missing > 0 && next < end && boundFrom(next, end) >= missing;
                    next++) {
                ways.add(startingWith(next, missing, depth - 1));
            }
            return words.get(word).condition() + (ways.isEmpty() ? "" : " & " + TsQuery.either(ways));
        }
    }
}
