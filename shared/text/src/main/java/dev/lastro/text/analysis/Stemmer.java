package dev.lastro.text.analysis;

import dev.lastro.text.language.Language;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.bg.BulgarianStemFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.cz.CzechStemFilter;
import org.apache.lucene.analysis.el.GreekLowerCaseFilter;
import org.apache.lucene.analysis.el.GreekStemFilter;
import org.apache.lucene.analysis.hi.HindiNormalizationFilter;
import org.apache.lucene.analysis.hi.HindiStemFilter;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.icu.ICUNormalizer2Filter;
import org.apache.lucene.analysis.in.IndicNormalizationFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.RemoveDuplicatesTokenFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tr.TurkishLowerCaseFilter;

/**
 * Reduces a word to its terms in one language. A stemmer needs the accents, and people often type without them, so an
 * accented word is stemmed both ways, and may have two terms. No term has an accent.
 */
final class Stemmer {

    /** Starts a term that keeps its case. No word has this sign. */
    private static final String VERBATIM = "=";

    private static final Map<Language, Stemmer> BY_LANGUAGE = new ConcurrentHashMap<>();

    /** Snowball joins these singulars and plurals only if they have their accents: informações, devolución. */
    private static final Pattern PORTUGUESE_OES = Pattern.compile("(?<=..)oes$");

    /** Plurals that Snowball leaves apart from their singulars: itens, fiscais, úteis, papéis, leis. */
    private static final List<Map.Entry<Pattern, String>> PORTUGUESE_PLURALS = List.of(
            Map.entry(Pattern.compile("(?<=.[aeiou])ns$"), "m"),
            Map.entry(Pattern.compile("(?<=..[aoóu])is$"), "l"),
            Map.entry(Pattern.compile("(?<=[cg]|[^os]t)eis$"), "il"),
            Map.entry(Pattern.compile("(?<=..)[eé]is$"), "el"),
            Map.entry(Pattern.compile("(?<=^[lr]ei)s$"), ""));

    private static final Pattern SPANISH_CION = Pattern.compile("(?<=[au])cion$");

    /** About 3 MB for a language. When it is full it starts over, and the common words are back at once. */
    private static final int MAX_KNOWN_WORDS = 20_000;

    private final Analyzer chain;
    private final Map<String, List<String>> known = new ConcurrentHashMap<>();

    private Stemmer(Language language) {
        this.chain = new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer word = new KeywordTokenizer();
                TokenStream lowerCase = new ICUNormalizer2Filter(
                        language == Language.TURKISH ? new TurkishLowerCaseFilter(word) : word);
                TokenStream bothWays = new ASCIIFoldingFilter(lowerCase, /* preserveOriginal= */ true);
                return new TokenStreamComponents(
                        word, new RemoveDuplicatesTokenFilter(new ICUFoldingFilter(stemmed(language, bothWays))));
            }
        };
    }

    static Stemmer of(Language language) {
        return BY_LANGUAGE.computeIfAbsent(language, Stemmer::new);
    }

    /** Marks a word to be its own term, with its case. */
    static String verbatim(String word) {
        return VERBATIM + word;
    }

    static boolean isVerbatim(String word) {
        return word.startsWith(VERBATIM);
    }

    /** The first is that of the word without its accents. None if nothing is left of it. */
    List<String> terms(String word) {
        if (isVerbatim(word)) {
            return List.of(word);
        }
        if (known.size() >= MAX_KNOWN_WORDS) {
            known.clear();
        }
        return known.computeIfAbsent(word, this::analyse);
    }

    private List<String> analyse(String word) {
        List<String> terms = new ArrayList<>(1);
        try (TokenStream tokens = chain.tokenStream("", word)) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                if (!term.isEmpty()) {
                    // One character can fold to eighteen, and PostgreSQL refuses a term of 2 KB.
                    terms.add(Segmenter.shortened(term.toString()));
                }
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.copyOf(terms);
    }

    private static TokenStream stemmed(Language language, TokenStream words) {
        return switch (language) {
            // The light stemmer takes off articles and endings, and Snowball the prefixes of verbs too.
            case ARABIC -> new SnowballFilter(new ArabicStemFilter(new ArabicNormalizationFilter(words)), "Arabic");
            case BULGARIAN -> new BulgarianStemFilter(words);
            case CZECH -> new CzechStemFilter(words);
            case GREEK -> new GreekStemFilter(new GreekLowerCaseFilter(words));
            case HINDI -> new HindiStemFilter(new HindiNormalizationFilter(new IndicNormalizationFilter(words)));
            case PORTUGUESE -> new SnowballFilter(inPortugueseSingular(words), "Portuguese");
            case SPANISH -> new SnowballFilter(replaced(words, SPANISH_CION, "ción"), "Spanish");
            case CHINESE, JAPANESE, KOREAN, THAI, SIMPLE -> words;
            default ->
                new SnowballFilter(
                        words, language.name().charAt(0) + language.label().substring(1));
        };
    }

    private static TokenStream inPortugueseSingular(TokenStream words) {
        TokenStream singular = replaced(words, PORTUGUESE_OES, "ao");
        for (Map.Entry<Pattern, String> plural : PORTUGUESE_PLURALS) {
            singular = replaced(singular, plural.getKey(), plural.getValue());
        }
        return singular;
    }

    private static TokenStream replaced(TokenStream words, Pattern ending, String other) {
        return new PatternReplaceFilter(words, ending, other, /* all= */ false);
    }
}
