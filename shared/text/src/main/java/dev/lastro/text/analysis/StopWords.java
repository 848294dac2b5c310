package dev.lastro.text.analysis;

import static java.util.Objects.requireNonNull;

import dev.lastro.text.language.Language;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/** Lucene's lists of the words that hold a language's sentences together. They are indexed, and weigh less in a query. */
final class StopWords {

    private static final Map<Language, Set<String>> FOLDED = new ConcurrentHashMap<>();

    /** Apart, so that only a process that searches loads every list. */
    private static final class ByWord {
        static final Map<String, List<Language>> LANGUAGES = Stream.of(Language.values())
                .flatMap(language -> of(language).stream().map(word -> Map.entry(word, language)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    private StopWords() {}

    static boolean has(Language language, String word) {
        return of(language).contains(Analyser.fold(word));
    }

    static boolean areListed(Language language) {
        return !of(language).isEmpty();
    }

    /** The languages in which it is a stop word. */
    static List<Language> languagesOf(String word) {
        return ByWord.LANGUAGES.getOrDefault(Analyser.fold(word), List.of());
    }

    private static Set<String> of(Language language) {
        return FOLDED.computeIfAbsent(language, StopWords::load);
    }

    private static Set<String> load(Language language) {
        try {
            // Lucene gives each word as its chars.
            return listOf(language).stream()
                    .map(word -> Analyser.fold(new String((char[]) word)))
                    .collect(Collectors.toUnmodifiableSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CharArraySet listOf(Language language) throws IOException {
        return switch (language) {
            case ARABIC -> ArabicAnalyzer.getDefaultStopSet();
            case BULGARIAN -> BulgarianAnalyzer.getDefaultStopSet();
            case CATALAN -> CatalanAnalyzer.getDefaultStopSet();
            case CZECH -> CzechAnalyzer.getDefaultStopSet();
            case GREEK -> GreekAnalyzer.getDefaultStopSet();
            case HINDI -> HindiAnalyzer.getDefaultStopSet();
            case ROMANIAN -> RomanianAnalyzer.getDefaultStopSet();
            case THAI -> ThaiAnalyzer.getDefaultStopSet();
            case TURKISH -> TurkishAnalyzer.getDefaultStopSet();
            case DANISH,
                    DUTCH,
                    ENGLISH,
                    FINNISH,
                    FRENCH,
                    GERMAN,
                    HUNGARIAN,
                    INDONESIAN,
                    IRISH,
                    ITALIAN,
                    NORWEGIAN,
                    PORTUGUESE,
                    RUSSIAN,
                    SPANISH,
                    SWEDISH -> {
                try (InputStream list = SnowballFilter.class.getResourceAsStream(language.label() + "_stop.txt")) {
                    yield WordlistLoader.getSnowballWordSet(requireNonNull(list));
                }
            }
            default -> CharArraySet.EMPTY_SET;
        };
    }
}
