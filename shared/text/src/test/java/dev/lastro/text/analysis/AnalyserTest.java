package dev.lastro.text.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.language.Language;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalyserTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ENGLISH    | zr77c           | Order the ZR-77C today
            ENGLISH    | ZR-77C          | Order the zr77c today
            ENGLISH    | 2.4             | Released as v2.4.1 in March
            ENGLISH    | 3400            | The total is 3,400.00 in all
            PORTUGUESE | 3400            | O total é de R$ 3.400,00
            ENGLISH    | 3,400           | The total is 3400 in all
            ENGLISH    | retry_on_error  | Set client.retry_on_error to true
            ENGLISH    | retryOnError    | Set retry_on_error to true
            ENGLISH    | timeout         | Call setReadTimeout first
            ENGLISH    | email           | Send an e-mail
            ENGLISH    | gitignore       | Add it to .gitignore
            ENGLISH    | warranty        | The war\u00adran\u200bty lasts a year
            ENGLISH    | owner           | The owner’s manual
            ENGLISH    | full12          | ｆｕｌｌ１２
            PORTUGUESE | informacao      | Mais informações
            PORTUGUESE | informações     | mais informacao
            PORTUGUESE | responsavel     | Os responsáveis
            PORTUGUESE | cartao          | Dois cartões
            PORTUGUESE | viagem          | Duas viagens
            PORTUGUESE | item            | Os itens
            PORTUGUESE | cupom           | Os cupons
            PORTUGUESE | papel           | Os papéis
            PORTUGUESE | útil            | Dias úteis
            PORTUGUESE | util            | Dias uteis
            PORTUGUESE | lei             | As leis
            PORTUGUESE | pessoal         | Dados pessoais
            PORTUGUESE | fiscal          | Notas fiscais
            PORTUGUESE | hotel           | Os hoteis
            PORTUGUESE | mês             | Doze meses
            PORTUGUESE | pais            | Do meu país
            ENGLISH    | xml             | Call parseXMLDocument
            ENGLISH    | server          | An HTTPServer
            SPANISH    | devolucion      | Las devoluciones
            FRENCH     | eau             | L'eau est froide
            GERMAN     | strasse         | Die Straßen
            KOREAN     | 서울            | 서울에서는 눈이 온다
            CHINESE    | 退货            | 三十天内可以退货
            TURKISH    | ılık            | ILIK SU
            TURKISH    | kitap           | Eski kitapları
            ENGLISH    | ılık            | ILIK
            ARABIC     | اسعار           | هذه الأسعار
            SIMPLE     | اسعار           | أسعار
            GREEK      | εγγυηση         | Η εγγύηση ισχύει
            SIMPLE     | εγγυηση         | εγγύηση
            RUSSIAN    | счет            | Оплата по счёту
            """)
    void aPassageHasATermThatOnlyThisQueryWordBrings(Language language, String query, String passage) {
        QueryWord whole = AnalysedQuery.of(query, Set.of(language)).words().stream()
                .max(Comparator.comparingInt((QueryWord asked) ->
                                asked.word().end() - asked.word().start())
                        .thenComparing(asked -> asked.word().kind()))
                .orElseThrow();

        assertThat(Analyser.index(passage, language).positions().keySet()).containsAnyElementsOf(whole.terms());
    }

    @ParameterizedTest
    @CsvSource({"F#, F", "C++, C", "C++, C#", "3.5, 35", "3.10, 3.1"})
    void theseAreDifferentWords(String one, String other) {
        Set<String> onlyInOne =
                new HashSet<>(Analyser.index(one, Language.ENGLISH).positions().keySet());
        onlyInOne.removeAll(Analyser.index(other, Language.ENGLISH).positions().keySet());

        assertThat(onlyInOne).contains(one.toLowerCase(Locale.ROOT));
        assertThat(Analyser.index(one, Language.ENGLISH).positions()).doesNotContainKey(other.toLowerCase(Locale.ROOT));
    }

    @Test
    void aStopWordOfOneLanguageCountsInFullInAnother() {
        QueryWord war = AnalysedQuery.of("cold war", Set.of(Language.ENGLISH, Language.GERMAN))
                .words()
                .getLast();

        assertThat(war.weight(Language.ENGLISH)).isEqualTo(1);
        assertThat(war.weight(Language.GERMAN)).isStrictlyBetween(0.0, 0.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "gift card" balance      | gift card
            “gift card” balance      | gift card
            „gift card“ balance      | gift card
            a 27" or 32" screen      | ''
            an "unclosed mark        | ''
            """)
    void onlyWordsBetweenTwoQuotationMarksAreAPhrase(String query, String phrase) {
        assertThat(AnalysedQuery.of(query, Set.of(Language.ENGLISH)).phrases().stream()
                        .flatMap(List::stream)
                        .map(asked -> asked.word().text())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(phrase);
    }

    @Test
    void highlightsCountCodePointsAndLeaveOutStopWordsOutsideAPhrase() {
        String passage = "🚲 The bill of sale and the RECEIPTS of ZR-77C";

        List<String> marked = Highlighter.marks(
                        passage,
                        Language.ENGLISH,
                        AnalysedQuery.of("the receipt \"bill of sale\" zr77c", Set.of(Language.ENGLISH)))
                .stream()
                .map(mark -> new String(passage.codePoints().toArray(), mark.start(), mark.end() - mark.start()))
                .toList();

        assertThat(marked).containsExactly("bill of sale", "RECEIPTS", "ZR-77C");
    }

    @Test
    void anyTextGivesWordsThatLieWithinItAndTermsThatPostgresCanHold() {
        String[] pieces = {
            "a",
            "B",
            "Ab",
            "ß",
            "İ",
            "7",
            "0",
            ".",
            ",",
            "-",
            "_",
            "#",
            "++",
            " ",
            "\"",
            "'",
            "’",
            "\\",
            "\u00ad",
            "\u200b",
            "\u0301",
            "東",
            "ー",
            "ｶ",
            "ﾞ",
            "한",
            "ﷺ",
            "🙂",
            "𝒜",
            "ไ",
            "/",
            "x".repeat(300)
        };
        List<Language> languages = List.of(Language.values());
        Random random = new Random(1);
        for (int i = 0; i < 3_000; i++) {
            String text = random.ints(random.nextInt(14), 0, pieces.length)
                    .mapToObj(piece -> pieces[piece])
                    .collect(Collectors.joining());
            Language language = languages.get(random.nextInt(languages.size()));

            assertThat(Segmenter.words(text))
                    .as(text)
                    .allMatch(word -> 0 <= word.start()
                            && word.start() <= word.end()
                            && word.end() <= text.length()
                            && word.position() >= 0);
            assertThat(Analyser.index(text, language).positions().keySet())
                    .as(text)
                    .allMatch(term -> !term.isEmpty() && term.getBytes(UTF_8).length < 2_000);
            assertThat(Highlighter.marks(text, language, AnalysedQuery.of(text, Set.of(language))))
                    .allMatch(mark -> mark.end() <= text.codePointCount(0, text.length()));
        }
    }

    @Test
    void aWordThatFoldsToManyTimesItsLengthStillFitsATerm() {
        assertThat(Analyser.index("ﷺ".repeat(100), Language.ARABIC).positions().keySet())
                .isNotEmpty()
                .allMatch(term -> term.getBytes(UTF_8).length < 2_000);
    }
}
