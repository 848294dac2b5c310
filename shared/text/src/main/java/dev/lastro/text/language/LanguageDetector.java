package dev.lastro.text.language;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Guesses the language of a document or a question by a vote of its common words and word endings. */
public final class LanguageDetector {
    private static final int PREFIX_CHARS = 2_000;

    /** A language that is not listed shares a few short words with one that is, so a few votes prove nothing. */
    private static final int MAX_WORDS_PER_VOTE = 7;

    /** Letters that touch a digit or an underscore are part of a code or an identifier. */
    private static final Pattern WORD = Pattern.compile("(?<![\\p{L}\\d_])\\p{L}++(?![\\d_])");

    private static final Markers MARKERS = Markers.load();

    private LanguageDetector() {}

    /** Returns the language, or nothing if the start of the text gives no signal, a mixed one, or an unknown language. */
    public static Optional<Language> detect(String text) {
        List<String> words = firstWords(text);
        Map<String, Integer> votes = new HashMap<>();
        for (String word : words) {
            MARKERS.languagesOf(word).forEach(tag -> votes.merge(tag, 1, Integer::sum));
        }
        int most = votes.values().stream().max(Integer::compare).orElse(0);
        List<String> winners = votes.keySet().stream()
                .filter(tag -> votes.getOrDefault(tag, 0) == most)
                .toList();
        if (winners.size() != 1 || most * MAX_WORDS_PER_VOTE < words.size()) {
            return Optional.empty();
        }
        return Language.named(winners.getFirst());
    }

    private static List<String> firstWords(String text) {
        String prefix = text.substring(0, Math.min(text.length(), PREFIX_CHARS));
        String lowerCase = Normalizer.normalize(prefix, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return WORD.matcher(lowerCase).results().map(MatchResult::group).toList();
    }
}
