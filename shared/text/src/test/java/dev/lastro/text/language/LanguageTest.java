package dev.lastro.text.language;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguageTest {

    @ParameterizedTest
    @CsvSource({
        "portuguese,PORTUGUESE",
        "pt-BR,PORTUGUESE",
        "EN_us,ENGLISH",
        "nb,NORWEGIAN",
        "ja-JP,JAPANESE",
        "simple,SIMPLE"
    })
    void aLanguageIsFoundByItsNameOrTag(String name, Language language) {
        assertThat(Language.named(name)).contains(language);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "klingon", "pt-", "english'; --"})
    void anUnknownNameFindsNothing(String name) {
        assertThat(Language.named(name)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ENGLISH    | An order can be returned within thirty days of its delivery.
            PORTUGUESE | A troca é aceita em trinta dias após a compra.
            SPANISH    | Puede devolver el pedido hasta treinta días después de la entrega.
            GERMAN     | Eine Bestellung kann innerhalb von dreißig Tagen zurückgegeben werden.
            RUSSIAN    | Заказ можно вернуть в течение тридцати дней после доставки.
            ARABIC     | يمكن إرجاع الطلب خلال ثلاثين يومًا من تاريخ التسليم.
            KOREAN     | 주문하신 상품은 배송 후 삼십 일 이내에 반품할 수 있습니다.
            SIMPLE     | Zamówienie można zwrócić w ciągu trzydziestu dni od dostawy, jeżeli nie było używane.
            """)
    void oneSentenceTellsADocumentsLanguage(Language language, String text) {
        assertThat(LanguageDetector.detect(text)).isEqualTo(language);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "???", "ERR-4012", "banana", "AI policy", "civil war", "Red Hat"})
    void tooFewWordsToTellAreTakenForEnglish(String text) {
        assertThat(LanguageDetector.detect(text)).isEqualTo(Language.ENGLISH);
    }

    @Test
    void anOpeningInAnotherLanguageDoesNotDecide() {
        String text = "This report describes how the orders were delivered. ".repeat(5)
                + "O pedido não foi entregue porque o endereço estava errado. ".repeat(100);

        assertThat(LanguageDetector.detect(text)).isEqualTo(Language.PORTUGUESE);
    }
}
