package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.Parsing.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import java.io.IOException;
import java.io.InputStream;
import org.apache.poi.xwpf.model.XWPFHeaderFooterPolicy;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The headers and footers of text documents. */
class MarginsTest {

    @Test
    void aFooterIsReadOnceAndWithoutItsPageNumber() throws IOException {
        String footer = "{\\footer\\pard\\intbl Valid until 2031\\cell Page 1\\cell\\row}";
        String masters = """
                <t:master-page t:name='Standard'><t:footer><t:p>Valid until 2031</t:p><t:p>Page 1</t:p></t:footer></t:master-page>
                <t:master-page t:name='Unused'><t:header><t:p>Draft</t:p></t:header></t:master-page>""";

        assertThat(read("a.rtf", "{\\rtf1" + footer + "One\\sect" + footer + "Two}")
                        .text())
                .isEqualTo("One\n\nTwo\n\nValid until 2031");
        assertThat(read("a.odt", Samples.openDocument("text", masters, "<t:p>One</t:p>"))
                        .text())
                .isEqualTo("One\n\nValid until 2031");
    }

    @Test
    void aFooterKeepsOtherScriptsAndLongNumbers() {
        String footer = "{\\footer \\u26481?\\u20140?\\par 08001234567\\par Confidential\\par Page %d}";

        assertThat(read("a.rtf", "{\\rtf1" + footer.formatted(1) + footer.formatted(2) + "One}")
                        .text())
                .isEqualTo("One\n\n東京\n\n08001234567\n\nConfidential");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2031", "12/2030", "© 2029", "$50", "15%", "112", "SIDA 2030"})
    void aNumberThatIsNoPagesIsKept(String line) {
        String footer = "{\\footer - 3 -\\par 3 / 12\\par " + line.replace("©", "\\'a9") + "}";

        assertThat(read("a.rtf", "{\\rtf1" + footer + "One}").text()).isEqualTo("One\n\n" + line);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Seite 1 von 12", "Page 1 sur 12", "Pagina 1 di 12", "Strona 1 z 12"})
    void aPageNumberInAnotherLanguageIsLeftOut(String line) {
        assertThat(read("a.rtf", "{\\rtf1{\\footer " + line + "}One}").text()).isEqualTo("One");
    }

    @Test
    void rtfShowsThoseOfFirstAndLeftPagesOnlyIfTheyAreTurnedOn() {
        String rtf = "{\\rtf1%s{\\headerf First}{\\headerl Left}{\\headerr Usual}One}";

        assertThat(read("a.rtf", rtf.formatted("")).text()).isEqualTo("One\n\nUsual");
        assertThat(read("a.rtf", rtf.formatted("\\facingp\\titlepg")).text()).contains("First", "Left", "Usual");
    }

    @Test
    void soDoesWord() throws IOException {
        try (XWPFDocument word = new XWPFDocument()) {
            word.createParagraph().createRun().setText("One");
            XWPFHeaderFooterPolicy margins = word.createHeaderFooterPolicy();
            margins.createHeader(XWPFHeaderFooterPolicy.FIRST)
                    .createParagraph()
                    .createRun()
                    .setText("First");
            margins.createFooter(XWPFHeaderFooterPolicy.EVEN)
                    .createParagraph()
                    .createRun()
                    .setText("Even");
            margins.createHeader(XWPFHeaderFooterPolicy.DEFAULT)
                    .createParagraph()
                    .createRun()
                    .setText("Usual");
            assertThat(read("a.docx", Samples.bytes(word::write)).text()).isEqualTo("Usual\n\nOne");

            word.setEvenAndOddHeadings(true);
            word.getDocument().getBody().getSectPr().addNewTitlePg();
            assertThat(read("a.docx", Samples.bytes(word::write)).text()).contains("First", "Even", "Usual");
        }
    }

    @Test
    void whiteTextInAWordFooterIsLeftOutUnlessTheFooterHasADrawing() throws IOException {
        try (XWPFDocument word = new XWPFDocument()) {
            word.createParagraph().createRun().setText("One");
            XWPFRun white = word.createHeaderFooterPolicy()
                    .createFooter(XWPFHeaderFooterPolicy.DEFAULT)
                    .createParagraph()
                    .createRun();
            white.setText("Fees");
            white.setColor("FFFFFF");
            Text bare = read("a.docx", Samples.bytes(word::write));
            assertThat(bare.text()).isEqualTo("One");
            assertThat(warnings(bare)).containsExactly(Unread.Kind.HIDDEN_SKIPPED);

            white.getCTR().addNewDrawing();
            assertThat(read("a.docx", Samples.bytes(word::write)).text()).isEqualTo("One\n\nFees");
        }
    }

    /** The file also has a header for even pages, which is turned off, and white words in its footer. */
    @Test
    void anOldWordFileGivesWhatItsPagesShow() throws IOException {
        try (InputStream file = getClass().getResourceAsStream("margins.doc")) {
            assertThat(read("a.doc", file.readAllBytes()).text()).isEqualTo("One\n\nUsual\n\nValid until 2031");
        }
    }
}
