package dev.lastro.text.language;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import opennlp.tools.langdetect.LanguageDetectorME;
import opennlp.tools.langdetect.LanguageDetectorModel;

/** Tells a text's language with OpenNLP's model, which is loaded on first use and takes about 40 MB. */
public final class LanguageDetector {

    /** Enough for a few sentences. The time grows with the length, and the accuracy hardly does. */
    private static final int SAMPLE_CHARS = 600;

    /** How much likelier a language must be than the one that is expected. On a few words, all are about as likely. */
    private static final double CLEAR_LEAD = 1.25;

    /** Of the dozens of languages without rules, some one has a smaller lead by chance. */
    private static final double LEAD_OF_UNKNOWN = 1.5;

    private static final Pattern CYRILLIC = Pattern.compile("\\P{L}*+\\p{IsCyrillic}[\\p{IsCyrillic}\\P{L}]*+");
    /** Words that no English paragraph does without. No other language has two of them in common use. */
    private static final Pattern ENGLISH = Pattern.compile(
            "(?<= )(?:the|of|and|that|with|which|were|this|from|to|are|has|been|their|these|between|than|its|not)(?= )");

    private static final LanguageDetectorME MODEL = load();

    private static final Map<String, Language> BY_CODE = Arrays.stream(MODEL.getSupportedLanguages())
            .collect(Collectors.toUnmodifiableMap(
                    code -> code, code -> Language.named(code).orElse(Language.SIMPLE)));

    private LanguageDetector() {}

    /** A document's language: English, or in Cyrillic Russian, if it is too short to tell, and {@code SIMPLE} if Lastro has no rules for it. */
    public static Language detect(String text) {
        if (isPlainlyEnglish(text)) {
            return Language.ENGLISH;
        }
        Map<Language, Double> likelihoods = likelihoods(text);
        Language expected = CYRILLIC.matcher(sample(text)).matches() ? Language.RUSSIAN : Language.ENGLISH;
        Language known = likeliest(likelihoods, EnumSet.complementOf(EnumSet.of(Language.SIMPLE)), expected);
        boolean isUnknown =
                likelihoods.getOrDefault(Language.SIMPLE, 0.0) > LEAD_OF_UNKNOWN * likelihoods.getOrDefault(known, 0.0);
        return isUnknown ? Language.SIMPLE : known;
    }

    /** The expected language, unless one of the others is clearly likelier. */
    public static Language choose(String text, Set<Language> others, Language expected) {
        return likeliest(likelihoods(text), others, expected);
    }

    /** The model takes a third of a worker's time for a short document, so it is not asked when each part of the sample is English. */
    private static boolean isPlainlyEnglish(String text) {
        String sample = sample(text);
        int part = sample.length() / 3;
        return IntStream.of(0, 1, 2)
                .allMatch(third -> ENGLISH.matcher(sample)
                                .region(third * part, (third + 1) * part)
                                .results()
                                .map(MatchResult::group)
                                .distinct()
                                .count()
                        >= 2);
    }

    private static Language likeliest(Map<Language, Double> likelihoods, Set<Language> others, Language expected) {
        ToDoubleFunction<Language> likelihood = language -> likelihoods.getOrDefault(language, 0.0);
        return others.stream()
                .max(Comparator.comparingDouble(likelihood))
                .filter(best -> likelihood.applyAsDouble(best) > CLEAR_LEAD * likelihood.applyAsDouble(expected))
                .orElse(expected);
    }

    private static Map<Language, Double> likelihoods(String text) {
        return Arrays.stream(MODEL.predictLanguages(sample(text)))
                .collect(Collectors.toMap(
                        guess -> requireNonNull(BY_CODE.get(guess.getLang())),
                        guess -> guess.getConfidence(),
                        Math::max));
    }

    /** From three places, since a document often opens with a header, badges or an abstract in another language. */
    private static String sample(String text) {
        if (text.length() <= SAMPLE_CHARS) {
            return text;
        }
        int part = SAMPLE_CHARS / 3;
        return IntStream.of(0, 1, 2)
                .map(third -> third * (text.length() / 3))
                .mapToObj(start -> text.substring(start, start + part))
                .collect(Collectors.joining(" "));
    }

    private static LanguageDetectorME load() {
        try (InputStream file = LanguageDetector.class.getResourceAsStream("/langdetect-183.bin")) {
            return new LanguageDetectorME(new LanguageDetectorModel(requireNonNull(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
