package dev.lastro.text.analysis;

import dev.lastro.text.cleaning.Typography;
import dev.lastro.text.redaction.PersonalData;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.charfilter.MappingCharFilter;
import org.apache.lucene.analysis.charfilter.NormalizeCharMap;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.icu.segmentation.DefaultICUTokenizerConfig;
import org.apache.lucene.analysis.icu.segmentation.ICUTokenizer;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** Finds the words of a text in any script, and the identifiers that they form. It drops only placeholders. */
public final class Segmenter {

    /** A longer run is a hash or an encoded file, of which the start is enough to find it. */
    static final int MAX_WORD_LENGTH = 64;

    private static final String PAIR_TYPE = CJKBigramFilter.DOUBLE_TYPE;

    private static final int ALL_CJK =
            CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;

    private static final int PARTS = WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.SPLIT_ON_NUMERICS
            | WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE;

    /** Where one part of getUserName or parseXMLFile ends. Lucene's own rule would also cut iPhone, mRNA and pH. */
    private static final Pattern CAMEL_HUMP =
            Pattern.compile("(?<=\\p{Ll}{2})(?=\\p{Lu}\\p{L})|(?<=\\p{Lu}{2})(?=\\p{Lu}\\p{Ll}{2})");

    private static final NormalizeCharMap TYPOGRAPHY = typography();

    private static final Analyzer WORDS = new Analyzer() {
        @Override
        protected Reader initReader(String field, Reader text) {
            return new MappingCharFilter(TYPOGRAPHY, text);
        }

        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new ICUTokenizer(
                    new DefaultICUTokenizerConfig(/* cjkAsWords= */ false, /* myanmarAsWords= */ true));
            TokenStream paired = new CJKBigramFilter(new CJKWidthFilter(words), ALL_CJK, /* outputUnigrams= */ true);
            return new TokenStreamComponents(
                    words,
                    new WordDelimiterGraphFilter(
                            paired,
                            /* adjustInternalOffsets= */ true,
                            WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE,
                            PARTS,
                            null));
        }
    };

    private Segmenter() {}

    /** In the order of their positions. */
    public static List<Word> words(String text) {
        String words = PersonalData.blankPlaceholders(text);
        return Identifiers.addTo(split(words), words);
    }

    private static List<Word> split(String text) {
        List<Word> words = new ArrayList<>();
        try (TokenStream tokens = WORDS.tokenStream("", text)) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            OffsetAttribute place = tokens.addAttribute(OffsetAttribute.class);
            TypeAttribute type = tokens.addAttribute(TypeAttribute.class);
            int position = 0;
            tokens.reset();
            while (tokens.incrementToken()) {
                if (type.type().equals(PAIR_TYPE)) {
                    // A pair follows its first character, unless that was a sign and has been dropped.
                    words.add(new Word(
                            term.toString(),
                            Word.Kind.VARIANT,
                            Math.max(0, position - 1),
                            place.startOffset(),
                            place.endOffset()));
                    continue;
                }
                int start = place.startOffset();
                String[] humps = humpsOf(term.toString());
                for (int i = 0; i < humps.length; i++) {
                    int end = i == humps.length - 1 ? place.endOffset() : start + humps[i].length();
                    words.add(new Word(shortened(humps[i]), Word.Kind.PLAIN, position++, start, end));
                    start = end;
                }
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }

    private static String[] humpsOf(String word) {
        for (int i = 1; i < word.length(); i++) {
            if (Character.isUpperCase(word.codePointAt(i))) {
                return CAMEL_HUMP.split(word, -1);
            }
        }
        return new String[] {word};
    }

    static String shortened(String word) {
        return word.codePointCount(0, word.length()) <= MAX_WORD_LENGTH
                ? word
                : word.substring(0, word.offsetByCodePoints(0, MAX_WORD_LENGTH));
    }

    /** What a reader does not see inside a word, and the apostrophe that a word processor puts in. */
    private static NormalizeCharMap typography() {
        NormalizeCharMap.Builder map = new NormalizeCharMap.Builder();
        Typography.INVISIBLE.chars().forEach(invisible -> map.add(Character.toString(invisible), ""));
        map.add("’", "'");
        return map.build();
    }
}
