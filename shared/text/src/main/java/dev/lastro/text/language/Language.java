package dev.lastro.text.language;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The languages that Lastro has rules for. Text in any other is indexed as {@link #SIMPLE}. */
public enum Language {
    ARABIC("ar", "ara"),
    ARMENIAN("hy", "hye"),
    BASQUE("eu", "eus"),
    BULGARIAN("bg", "bul"),
    CATALAN("ca", "cat"),
    CHINESE("zh", "cmn|nan"),
    CZECH("cs", "ces"),
    DANISH("da", "dan"),
    DUTCH("nl", "nld"),
    ENGLISH("en", "eng"),
    ESTONIAN("et", "est|ekk"),
    FINNISH("fi", "fin"),
    FRENCH("fr", "fra"),
    GERMAN("de", "deu"),
    GREEK("el", "ell"),
    HINDI("hi", "hin"),
    HUNGARIAN("hu", "hun"),
    INDONESIAN("id", "ind|msa"),
    IRISH("ga", "gle"),
    ITALIAN("it", "ita"),
    JAPANESE("ja", "jpn"),
    KOREAN("ko", "kor"),
    LITHUANIAN("lt", "lit"),
    NEPALI("ne", "nep"),
    NORWEGIAN("no|nb|nn", "nob|nno"),
    PORTUGUESE("pt", "por"),
    ROMANIAN("ro", "ron"),
    RUSSIAN("ru", "rus"),
    SERBIAN("sr", "srp"),
    SPANISH("es", "spa"),
    SWEDISH("sv", "swe"),
    TAMIL("ta", "tam"),
    THAI("th", "tha"),
    TURKISH("tr", "tur"),
    YIDDISH("yi", "yid"),

    /** No stemming and no stop words. */
    SIMPLE("und", "und");

    private static final Map<String, Language> BY_LABEL =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Language::label, language -> language));

    private static final Set<Language> IN_OTHER_SCRIPTS = EnumSet.of(
            ARABIC, ARMENIAN, BULGARIAN, CHINESE, GREEK, HINDI, JAPANESE, KOREAN, NEPALI, RUSSIAN, SERBIAN, TAMIL, THAI,
            YIDDISH);

    private final Pattern names;

    Language(String primarySubtags, String threeLetterCodes) {
        this.names = Pattern.compile(
                name() + "|" + threeLetterCodes + "|(" + primarySubtags + ")([-_][a-z0-9_-]+)?",
                Pattern.CASE_INSENSITIVE);
    }

    /** Finds a language by its name ({@code portuguese}), a BCP 47 tag ({@code pt-BR}) or an ISO 639-3 code, in any case. */
    public static Optional<Language> named(String nameOrTag) {
        return Arrays.stream(values())
                .filter(language -> language.names.matcher(nameOrTag.strip()).matches())
                .findFirst();
    }

    /** The language that was stored under this {@link #label()}. */
    public static Language ofLabel(String label) {
        return requireNonNull(BY_LABEL.get(label), label);
    }

    public boolean usesLatinScript() {
        return !IN_OTHER_SCRIPTS.contains(this);
    }

    /** Its name in settings, replies and the database. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
