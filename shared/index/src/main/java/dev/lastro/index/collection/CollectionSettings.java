package dev.lastro.index.collection;

import dev.lastro.text.language.Language;
import dev.lastro.text.language.LanguageDetector;
import org.jspecify.annotations.Nullable;

/**
 * What an admin can set on a collection without building a new generation.
 *
 * @param language a language's name, or {@code auto} to decide by document
 * @param notes whether speaker notes and review comments are part of a file's text
 */
public record CollectionSettings(String language, Redaction redaction, boolean notes) {

    public static final String AUTO = "auto";
    public static final CollectionSettings DEFAULT = new CollectionSettings(AUTO, Redaction.DEFAULT, false);

    /** The language in which to index a document that states this one, or none. */
    public Language languageOf(@Nullable String stated, String text) {
        String chosen = stated == null || stated.equals(AUTO) ? language : stated;
        if (!chosen.equals(AUTO)) {
            return Language.named(chosen).orElse(Language.SIMPLE);
        }
        return LanguageDetector.detect(text);
    }
}
