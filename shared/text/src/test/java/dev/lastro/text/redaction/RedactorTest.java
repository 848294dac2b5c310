package dev.lastro.text.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {

    private static final Set<PersonalData> ALL = EnumSet.allOf(PersonalData.class);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            write to <joão.o'neil+x@mail.example.com.br>.      | write to <[EMAIL]>.
            created 1767225600009 4111 1111 1111 1111 123      | created 1767225600009 [CARD] 123
            paid with 378282246310005, 5555-5555-5555-4444     | paid with [CARD], [CARD]
            CPF 529.982.247-25, ou seja, 52998224725           | CPF [CPF], ou seja, [CPF]
            CNPJ 11.222.333/0001-81 e 11222333000181           | CNPJ [CNPJ] e [CNPJ]
            a empresa 12.ABC.345/01DE-35 (12ABC34501DE35)      | a empresa [CNPJ] ([CNPJ])
            to BE68 5390 0754 7034 from gb82west12345698765432 | to [IBAN] from [IBAN]
            078-05-1120 and SSN 078051120                      | [SSN] and SSN [SSN]
            (11) 98888-1234, 11 3333-4444, +55 11 98888 1234   | [PHONE], [PHONE], [PHONE]
            +44 20 7946 0958 or (212) 555-0123 x12             | [PHONE] or [PHONE]
            Telefones: 3333-4444 ou 3333-5555                  | Telefones: [PHONE] ou [PHONE]
            1,529.982.247-25,4111111111111111,12/27            | 1,[CPF],[CARD],12/27
            4111 1111 1111 1111\t123\t(11) 98888-1234\t42      | [CARD]\t123\t[PHONE]\t42
            For your order, call (212) 555-0123                | For your order, call [PHONE]
            Invoice paid with 4111111111111111                 | Invoice paid with [CARD]
            Order placed 4111111111111111                      | Order placed [CARD]
            Pedido de Maria: 52998224725                       | Pedido de Maria: [CPF]
            Thanks for your order. 4111111111111111 exp        | Thanks for your order. [CARD] exp
            I updated 4111111111111111; Tax ID 52998224725     | I updated [CARD]; Tax ID [CPF]
            Call me about the order on 2025550143              | Call me about the order on [PHONE]
            Tel do pedido: 11987654321, phone #4155552671      | Tel do pedido: [PHONE], phone #[PHONE]
            Ticket: her phone 2079460958                       | Ticket: her phone [PHONE]
            call me at 2079460958                              | call me at [PHONE]
            nascido em 04/10/1990, vigência de 01/03/2025      | nascido em [BIRTH_DATE], vigência de 01/03/2025
            born in Leeds on October 4th, 1990                 | born in Leeds on [BIRTH_DATE]
            data de nascimento: 4 de março de 1990             | data de nascimento: [BIRTH_DATE]
            """)
    void eachKindGoesUnderItsOwnPlaceholder(String text, String expected) {
        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vigência a partir de 01/03/2025",
                "INV-97531-2026, Portland, OR 97205-1234; Permit 98642-1357",
                "at +40.712776, up by +14 250 300",
                "4111\n1111\n1111\n1111",
                "529982\n24725\n",
                "Error message 80070005; API calls per month: 1000000",
                "Assinado por Maria Nascimento em 01/03/2025",
                "order 4111111111111111 and pedido nº 52998224725",
                "Your order number is 52998224725; código do pedido: 4111111111111111; tracking BR-52998224725",
                "Pedido n.º 52998224725. Meu pedido é o 52998224725. Pedido de compra núm. 52998224725",
                "Invoice INV/52998224725, orderNumber=52998224725, Order confirmation number: 52998224725",
                "Phone serial number 4155552671",
                "Your order has the number 52998224725",
                "4111 1111 1111 1112 and 529.982.247-26 fail their checks",
                "R$ 1.234.567,89, or 1234567.89, for version 10.2.3.4",
                "call us from 2024-01-31 10:30, as in 2019-2023",
                "infants born between January 1, 1990 and today",
                "ISBN 978-3-16-148410-0, CEP 01310-100, ERR-4012, logo@2x.png, lodash@4.17.21",
                "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 at 20260101120000"
            })
    void ordinaryNumbersStay(String text) {
        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        card 5555 5555\\n5555 4444 today                  | card [CARD] today
        > 5555 5555 5555\\n> 4444                         | > [CARD]
        card 555555555\\n5554444                          | card [CARD]
        5555‑5555‑5555‑4444², 5555–5555–5555–4444          | [CARD]², [CARD]
        ５５５５ ５５５５ ５５５５ ４４４４                      | [CARD]
        (212) 555‑0123 or (11) 98888-\\n1234.             | [PHONE] or [PHONE].
        ?to=lee%40example.org&cc=kim&#64;example.org&x=%20 | ?to=[EMAIL]&cc=[EMAIL]&x=%20
        lee@exam\u00adple.org\u200b, lee\\_kim@example.org   | [EMAIL]\u200b, [EMAIL]
        to lee@\\nexample.org and lee@my-\\nshop.example   | to [EMAIL] and [EMAIL]
        de89370400440532013000, GB82 WEST\\n1234 5698 7654 32 | [IBAN], [IBAN]
        Tel: 3333-4444\\n2024 was a good year | Tel: [PHONE]\\n2024 was a good year
            Claim for 536-22-8726—2019, code: call 555-1234 | Claim for [SSN]—2019, code: call [PHONE]
            Jane—415-555-0132–415-555-0133, Ela usa o 98765-4321 | Jane—[PHONE]–[PHONE], Ela usa o [PHONE]
            Jane—lee@example.org in 2024.\\nkim@example.org | Jane—[EMAIL] in 2024.\\n[EMAIL]
            Call 415-555-0132.\\n2. Then +33.612345678 | Call [PHONE].\\n2. Then [PHONE]
            Call 1-800-555-0199 24 hours, lee@example.\\norg | Call 1-800-555-0199 24 hours, [EMAIL]
            born on 12 March\\n1985; 5555 5555<br>5555 4444 | born on [BIRTH_DATE]; [CARD]
            CPF 529.982.\\n247-25                              | CPF [CPF]
        lee.sales@shop.example, support+lee@shop.example   | [EMAIL], [EMAIL]
        ligue 0800 701 1234 ou 3333-4444; Ana 98888-1234   | ligue 0800 701 1234 ou [PHONE]; Ana [PHONE]
        """)
    void noSpellingHidesAValue(String text, String expected) {
        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact(text.replace("\\n", "\n")))
                .isEqualTo(expected.replace("\\n", "\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Customer.Service@shop.example",
                "ouvidoria@loja.example",
                "no-reply@shop.example",
                "git@code.example:team/repo.git",
                "lee@build.example:/srv/app",
                "call 1-888-555-0123",
                "call (800) 555-0123",
                "ligue 0800 701 1234",
                "+44 800 123 4567"
            })
    void whatNamesNobodyStaysUnlessTheCollectionIsStrict(String text) {
        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact(text)).isEqualTo(text);
        assertThat(new Redactor(ALL, Allowance.NOTHING).redact(text)).containsPattern("\\[(EMAIL|PHONE)]");
    }

    @Test
    void aCollectionsOwnValuesAndDomainsStay() {
        Redactor redactor = new Redactor(
                ALL,
                new Allowance(true, Set.of("shop.example", "Lee@example.org", "+55 11 3333-4444", "11222333000181")));
        String own = "kim@eu.shop.example, lee@example.org, (11) 3333-4444, CNPJ 11.222.333/0001-81";

        assertThat(redactor.redact(own)).isEqualTo(own);
        assertThat(redactor.redact("kim@myshop.example, lee@example.org.br, (21) 3333-4444"))
                .isEqualTo("[EMAIL], [EMAIL], [PHONE]");
    }

    @Test
    void aFieldsNameIsContextForItsValue() {
        Redactor redactor = new Redactor(ALL, Allowance.DEFAULT);

        assertThat(redactor.redactValue("birthDate", "1990-10-04")).isEqualTo("[BIRTH_DATE]");
        assertThat(redactor.redactValue("home_phone", "11988881234")).isEqualTo("[PHONE]");
        assertThat(redactor.redactValue("published", "1990-10-04")).isEqualTo("1990-10-04");
        assertThat(redactor.redactValue("call_started_at", "1767225600009")).isEqualTo("1767225600009");
        assertThat(redactor.redactValue("order_id", "52998224725")).isEqualTo("52998224725");
    }

    @Test
    void onlyTheChosenKindsAreReplacedAndCounted() {
        Redactor redactor = new Redactor(Set.of(PersonalData.EMAIL), Allowance.DEFAULT);

        assertThat(redactor.redact("a@example.org b@example.org 529.982.247-25"))
                .isEqualTo("[EMAIL] [EMAIL] 529.982.247-25");
        assertThat(redactor.counts()).isEqualTo(Map.of(PersonalData.EMAIL, 2));
    }

    /** Quadratic matching would not end within the suite's time on these, and a recursive pattern would overflow. */
    @ParameterizedTest
    @ValueSource(strings = {"1", "1 ", "1.", "a.", "a@", "(1)", "AB12 ", "-", "1\n", "%40", "a-\n"})
    void longRunsOfNearMatchesLoseNothing(String unit) {
        String text = "@1 " + unit.repeat(30_000);

        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact(text)).isEqualTo(text);
    }

    @Provide
    Arbitrary<String> prose() {
        return Arbitraries.of("the", "order", "de", "\n", "2024,", "(see", "card", "x", "é", "[1]", "😀")
                .list()
                .ofMaxSize(8)
                .map(words -> String.join(" ", words));
    }

    @Provide
    Arbitrary<String> secrets() {
        return Arbitraries.of(
                "ana@example.org",
                "4111 1111 1111 1111",
                "529.982.247-25",
                "11.222.333/0001-81",
                "GB82WEST12345698765432",
                "+55 11 98888-1234");
    }

    @Property(seed = "3", tries = 500)
    void aSureFormGoesWhereverItStandsAndASecondPassChangesNothing(
            @ForAll("prose") String before, @ForAll("secrets") String secret, @ForAll("prose") String after) {
        String redacted = new Redactor(ALL, Allowance.DEFAULT).redact(before + " " + secret + " ; " + after);

        assertThat(redacted).doesNotContain(secret).startsWith(before + " [").endsWith("] ; " + after);
        assertThat(new Redactor(ALL, Allowance.DEFAULT).redact(redacted)).isEqualTo(redacted);
    }
}
