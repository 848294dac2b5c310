package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.LIMIT;
import static dev.lastro.text.extraction.Parsing.cause;
import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.Parsing.warnings;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.decoding.TextDecoder;
import dev.lastro.text.extraction.Extraction.Cause;
import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileParserTest {
    @ParameterizedTest
    @CsvSource({
        "UTF-8, true, Devolução “grátis”",
        "UTF-8, false, Um café",
        "UTF-16LE, true, Devolução “grátis”",
        "UTF-16LE, false, Devolução “grátis” em trinta dias",
        "UTF-16BE, false, Returns are free for thirty days",
        "UTF-32BE, true, Devolução “grátis”",
        "windows-1252, false, Devolução “grátis”",
        "windows-1251, false, Возврат товара возможен в течение тридцати дней после покупки",
        "windows-1254, false, Ürün iadesi satın alma tarihinden itibaren otuz gün içinde yapılabilir; değişim için başvurun",
        "Shift_JIS, false, 氏名 年齢 住所",
        "Shift_JIS, false, 返品は購入から三十日以内に受け付けます",
    })
    void textIsReadInTheEncodingThatItHas(Charset charset, boolean marked, String text) {
        assertThat(read("notes", ((marked ? "\uFEFF" : "") + text).getBytes(charset))
                        .text())
                .isEqualTo(text);
    }

    @Test
    void anIndentedNoteInUtf16NeedsNoByteOrderMark() {
        String note = "What to bring on the first day.\n\n    Room 18901\n\n    Please note:\n\n"
                + "       - Lunch is at noon\n       - Badges are at the desk\n       - Parking is free";

        assertThat(read("a.txt", note.getBytes(UTF_16LE)).text()).contains("Room 18901", "Parking is free");
    }

    @ParameterizedTest
    @ValueSource(strings = {"5 €", "€165.70", "£140.92", "175.48°C", "20±0.1", "5 m²", "it’s 5"})
    void aListFromWindowsKeepsItsOnlySign(String cell) throws IOException {
        String list = "id,text,price\r\n" + ("7,Item," + cell + "\r\n").repeat(30);

        assertThat(TextDecoder.read(new ByteArrayInputStream(list.getBytes(Charset.forName("windows-1252"))), null))
                .isEqualTo(list);
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-15, ISO-8859-15", "windows-1252, ISO-8859-1", "windows-1252, UTF-8"})
    void aDeclaredCodePageCounts(Charset charset, String declared) throws IOException {
        String text = "A devolução custa 250 €.";

        assertThat(TextDecoder.read(new ByteArrayInputStream(text.getBytes(charset)), declared))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,", "windows-1252,", "UTF-8, windows-1252"})
    void theFirstAccentMayComeLate(Charset charset, String declared) throws IOException {
        String text = "A line with no accent in it.\n".repeat(4_000) + "Devolução grátis até sábado";

        assertThat(TextDecoder.read(new ByteArrayInputStream(text.getBytes(charset)), declared)
                        .substring(text.length() - 27))
                .isEqualTo("Devolução grátis até sábado");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Número errado de tokens (%d)", "Comandos shell correspondendo às palavras-chave `"})
    void aShortRecordInUtf8IsNeverTakenForACodePage(String text) throws IOException {
        String line = "{\"id\":\"a1\",\"text\":\"" + text + "\"}\n";

        assertThat(IOUtils.toString(TextDecoder.openJson(new ByteArrayInputStream(line.getBytes(UTF_8)))))
                .isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252, A devolução é grátis",
        "windows-1252, Pão de queijo; Requeijão; Macarrão; Sabão; Limão",
        "windows-1252, Cartão",
        "UTF-16LE, A devolução é grátis",
        "UTF-16BE, Returns are free",
        "windows-1251, Возврат товара возможен в течение тридцати дней",
        "windows-1254, Ürün iadesi için satın alma tarihinden itibaren otuz gün içinde başvurun",
    })
    void jsonIsReadInTheEncodingThatItHas(Charset charset, String text) throws IOException {
        String line = "{\"id\":\"a1\",\"text\":\"" + text + "\"}\n";

        assertThat(IOUtils.toString(TextDecoder.openJson(new ByteArrayInputStream(line.getBytes(charset)))))
                .isEqualTo(line);
    }

    @ParameterizedTest
    @CsvSource({"windows-1251, Возврат товара", "windows-1250, Zwrot jest możliwy", "IBM850, A devolução"})
    void aTextThatWasReadInTheWrongCodePageIsReported(Charset charset, String text) {
        String misread = new String(text.getBytes(charset), Charset.forName("windows-1252"));

        assertThat(warnings(read("a.txt", misread))).containsExactly(Unread.Kind.UNDECODABLE);
        assertThat(warnings(read("a.txt", text + ": devolução, nãããããão, áéíóú, dm³h, earlier¹and ¿sí? ÷÷÷÷÷÷")))
                .isEmpty();
    }

    @Test
    void aStrayByteInUtf8IsReportedAndGarblesNothingElse() {
        byte[] bytes = ("A política de devolução não é válida após trinta dias. ".repeat(10) + "caf_").getBytes(UTF_8);
        bytes[bytes.length - 1] = (byte) 0xE9;

        Text read = read("a.txt", bytes);

        assertThat(read.text()).startsWith("A política de devolução");
        assertThat(warnings(read)).containsExactly(Unread.Kind.UNDECODABLE);
    }

    @Test
    void aLogLosesItsColours() {
        assertThat(read("a.log", "\033[1;32mPassed\033[0m").text()).isEqualTo("Passed");
    }

    @Test
    void contentDecidesTheFormatAndANameOnlyAmongTexts() throws IOException {
        String memo = "From: the desk\nSubject: keys\n\nReturn them.";

        assertThat(read("memo.txt", memo).text()).isEqualTo(memo);
        assertThat(read("notes.txt", Samples.pdf(null, "One")).text()).isEqualTo("One");
        assertThat(read("export.xls", "<html><table><tr><th>A<th>B<tr><td>1<td>2</table>")
                        .text())
                .endsWith("| 1 | 2 |");
        assertThat(read("BMW.md", "BMW bicycles are *not* sold here.").text()).startsWith("BMW");
    }

    @Test
    void aFileWithoutTextSaysWhy() throws IOException {
        byte[] pdf = Samples.pdf(null, "One", "Two");
        byte[] word = Samples.word("<w:p><w:r><w:t>Prices</w:t></w:r></w:p>");

        assertThat(cause("a.pdf", Samples.pdf("secret", "Hidden"))).isEqualTo(Cause.ENCRYPTED);
        assertThat(cause("a.pdf", Arrays.copyOf(pdf, pdf.length - 60))).isEqualTo(Cause.UNREADABLE);
        assertThat(cause("a.docx", Arrays.copyOf(word, word.length - 60))).isEqualTo(Cause.UNREADABLE);
        assertThat(cause("a.rtf", "{\\rtf1 The first half".getBytes(UTF_8))).isEqualTo(Cause.UNREADABLE);
        assertThat(cause("a.docx", Samples.word(""))).isEqualTo(Cause.NO_TEXT);
        assertThat(cause("a.pdf", new byte[0])).isEqualTo(Cause.EMPTY);
        assertThat(cause("a.txt", "\uFEFF \r\n".getBytes(UTF_8))).isEqualTo(Cause.EMPTY);
        assertThat(cause("a.zip", Samples.zip("a.txt", "One"))).isEqualTo(Cause.UNSUPPORTED);
    }

    @Test
    void textOverTheLimitIsRefusedAndNeverCut() throws IOException {
        assertThat(cause("a.txt", "é".repeat(LIMIT / 2 + 1).getBytes(UTF_8))).isEqualTo(Cause.TOO_LARGE);
        assertThat(cause("a.odt", Samples.openDocument("text", "", "<t:p>again</t:p>".repeat(LIMIT))))
                .isEqualTo(Cause.TOO_LARGE);
        assertThat(cause("a.ods", Samples.openDocument("spreadsheet", "", """
                <t:table><t:table-row t:number-rows-repeated="1000000">
                <t:table-cell t:number-columns-repeated="16000"><t:p>x</t:p></t:table-cell></t:table-row></t:table>"""))).isEqualTo(Cause.TOO_LARGE);
    }
}
