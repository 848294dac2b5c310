package dev.lastro.text.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;

class RedactorPropertiesTest {

    private static final Set<PersonalData> ALL = EnumSet.allOf(PersonalData.class);

    @Property(seed = "1", tries = 200)
    void ofTheTenLastDigitsOfACardOnlyLuhnsIsRedacted(
            @ForAll @NumericChars @StringLength(14) String middle, @ForAll("separators") String separator) {
        for (int last = 0; last < 10; last++) {
            String digits = "4" + middle + last;
            String text = "Paid with " + digits.replaceAll("(\\d{4})(?=\\d)", "$1" + separator) + " today.";
            Redactor redactor = new Redactor(Set.of(PersonalData.CARD), Allowance.DEFAULT);

            assertThat(redactor.redact(text)).isEqualTo(passesLuhn(digits) ? "Paid with [CARD] today." : text);
        }
    }

    @Property(seed = "2", tries = 300)
    void everyCpfGoesWithOrWithoutItsPunctuation(
            @ForAll @NumericChars @StringLength(9) String base, @ForAll boolean punctuated) {
        String digits = withCpfDigit(withCpfDigit(base));
        Assume.that(digits.chars().distinct().count() > 1);
        String cpf = punctuated ? digits.replaceAll("(...)(...)(...)(..)", "$1.$2.$3-$4") : digits;

        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact("CPF " + cpf + ", de Ana"))
                .isEqualTo("CPF [CPF], de Ana");
    }

    @Property(seed = "3", tries = 1_000)
    void onlyChosenKindsGoEachIsCountedAndTheRestStaysAsItWas(
            @ForAll("noise") String text, @ForAll Set<PersonalData> kinds) {
        Redactor redactor = new Redactor(kinds, Allowance.DEFAULT);

        String redacted = redactor.redact(text);

        Pattern placeholders = Pattern.compile("\\[[A-Z_]+]");
        assertThat(kinds).containsAll(redactor.counts().keySet());
        assertThat(placeholders.matcher(redacted).results())
                .hasSize(redactor.counts().values().stream()
                        .mapToInt(Integer::intValue)
                        .sum());
        assertThat(text)
                .matches(Stream.of(placeholders.split(redacted, -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".+", "(?s)", "")));
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of("", " ", "-");
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of(
                        " ",
                        " ",
                        "\n",
                        "-",
                        ".",
                        "/",
                        "+",
                        "(",
                        ")",
                        "@",
                        "$1",
                        "\\",
                        "😀",
                        "\u00a0",
                        "٤",
                        "4111",
                        "1111",
                        "55",
                        "11",
                        "98888-1234",
                        "123-45-6789",
                        "529.982.247-25",
                        "GB82",
                        "WEST12345698765432",
                        "ana",
                        "example.org",
                        "born ",
                        "04/10/1990",
                        "phone ",
                        "card ",
                        "order ")
                .list()
                .ofMaxSize(25)
                .map(parts -> String.join("", parts));
    }

    private static boolean passesLuhn(String sixteenDigits) {
        int sum = 0;
        for (int i = 0; i < sixteenDigits.length(); i++) {
            int weighted = Character.digit(sixteenDigits.charAt(i), 10) * (i % 2 == 0 ? 2 : 1);
            sum += weighted / 10 + weighted % 10;
        }
        return sum % 10 == 0;
    }

    private static String withCpfDigit(String digits) {
        int sum = IntStream.range(0, digits.length())
                .map(i -> Character.digit(digits.charAt(i), 10) * (digits.length() + 1 - i))
                .sum();
        return digits + (sum * 10 % 11 % 10);
    }
}
