package dev.lastro.text.redaction;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The kinds that are detected, in the order in which they claim text: the surer a kind's form, the earlier. */
public enum PersonalData {
    EMAIL,
    IBAN,
    CNPJ,
    CPF,
    CARD,
    SSN,
    BIRTH_DATE,
    PHONE;

    private static final Pattern PLACEHOLDER = Pattern.compile(Arrays.stream(values())
            .map(kind -> Pattern.quote(kind.placeholder()))
            .collect(Collectors.joining("|")));

    /** The text with spaces for its placeholders, which stand for anybody's data and so must match nobody's. */
    public static String blankPlaceholders(String text) {
        return text.indexOf('[') < 0
                ? text
                : PLACEHOLDER
                        .matcher(text)
                        .replaceAll(found -> " ".repeat(found.group().length()));
    }

    /** The kinds whose placeholders stand in the text. */
    public static Set<PersonalData> redactedIn(String text) {
        return Arrays.stream(values())
                .filter(kind -> text.contains(kind.placeholder()))
                .collect(Collectors.toSet());
    }

    public static Optional<PersonalData> named(String label) {
        return Arrays.stream(values())
                .filter(kind -> kind.label().equals(label))
                .findFirst();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String placeholder() {
        return "[" + name() + "]";
    }
}
