package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Text;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupFilesTest {
    @Test
    void aWebPageKeepsItsStructure() {
        String page = """
                <!DOCTYPE html><meta charset=windows-1252><title>Shop</title><script>hidden()</script>
                <h2>Café <b>prices</b></h2><div>One
                line</div><div>Another<br>line</div><pre># code
                  indented</pre><ol start=3 type=a><li>Oil<ul><li>Chain</ul><li>Ride</ol>
                <table><caption>Fees</caption><tr><th>Zone<th colspan=2>€
                <tr><td rowspan=2>North<td><td>2<tr><td>a|b<table><tr><td>x<td>y</table><td>3</table>""";

        assertThat(read("page", page.getBytes(Charset.forName("windows-1252"))))
                .isEqualTo(new Text("""
                ## Café prices

                One line

                Another
                line

                ```
                # code
                  indented
                ```

                c. Oil
                  - Chain
                d. Ride

                Fees

                | Zone | € | € |
                | --- | --- | --- |
                | North |  | 2 |
                | North | a\\|b x y | 3 |""", "Shop", List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $40<sup>2</sup> for 10<sup>-3</sup> m<sup>3</sup>               | $40² for 10⁻³ m³
            the 2<sup>nd</sup> CO<sub>2</sub> fee is 7<sup>a</sup>          | the 2nd CO₂ fee is 7^a
            9<sup><a href=#n>[4]</a></sup> days                             | 9[4] days
            now<s>60</s><b>45</b>                                           | now ~~60~~ 45
            <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup            | (1/2) cup
            """)
    void numbersStayApartAsAReaderSeesThem(String html, String text) {
        assertThat(read("a.html", "<html><p>" + html).text()).isEqualTo(text);
    }

    @Test
    void whatIsHiddenAndTheSitesOwnPartsAreLeftOut() {
        String page = """
                <html><style>.old { display: none } @media print { .shown { display: none } }</style>
                <header><a href=/>Home</a><a href=/jobs>Jobs</a></header><div class=side-menu><a href=/a>Bells</a></div>
                <p class=old>Ninety days<p hidden>Sixty<p style="visibility:hidden">Seven<p class=shown>Thirty days
                <div role=tabpanel hidden>Second tab</div><article><footer>By the shop</footer></article><footer>Cookies</footer>""";

        assertThat(read("a.html", page).text()).isEqualTo("Thirty days\n\nSecond tab\n\nBy the shop");
    }

    @Test
    void proseOutsideMainStaysAndTheSiteAroundItGoes() {
        String page = """
                <html><header><h1>Bike shop</h1><p>Since 1998.</header><div>Sign in</div>
                <div><div class=notice>Closed on Monday.</div><main><h1>Returns</h1><p>Thirty days</p></main>
                <aside><p>Also read our story.</aside></div><section id=cookies><header><h2>Exceptions</h2></header><ul><li>Helmets</ul></section>
                <div id=cookieBar><p>We use cookies.</div>""";

        assertThat(read("a.html", page).text())
                .isEqualTo("Closed on Monday.\n\n# Returns\n\nThirty days\n\n## Exceptions\n\n- Helmets");
    }

    @Test
    void aPagesOwnHeaderAndANoticeWithNoFullStopStay() {
        String page = """
                <html><div class=page-header><p>Suspended until March.</div><div>Open from 9 to 17</div>
                <div class=site-header><p>Since 1998.</div><main><h1>Returns</h1></main>""";

        assertThat(read("a.html", page).text()).isEqualTo("Suspended until March.\n\nOpen from 9 to 17\n\n# Returns");
    }

    @Test
    void aTitleAboveMainStaysUnlessMainHasItsOwn() {
        assertThat(read(
                                "a.html",
                                "<html><div id=menu-bar><ul><li>Dark</ul><h1>The book</h1></div><main><h2>Returns</h2></main>")
                        .text())
                .isEqualTo("## Returns");
        assertThat(read("a.html", "<html><header><h1>Returns</h1></header><main>Thirty days</main>")
                        .text())
                .isEqualTo("# Returns\n\nThirty days");
    }

    @Test
    void markdownKeepsItsProseAndLosesItsFrontMatterAndComments() {
        String markdown = """
                ---
                # not for readers
                title: "Bicycle care"
                ---
                Oil the [chain](chain.md) <!-- ask first -->weekly, for $9<sup>1</sup>.

                <!-- an old
                rule -->

                Tools
                -----
                Name | Size
                :-- | --:
                Pump |
                """;

        assertThat(read("a.md", markdown.replace("\n", "\r\n"))).isEqualTo(new Text("""
                Oil the [chain](chain.md) weekly, for $9¹.

                ## Tools

                | Name | Size |
                | --- | --- |
                | Pump |  |""", "Bicycle care", List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ```\\n# Not this\\n```\\n# Learn C#\\n## Types   | Learn C#
            <h1 align=center>Tool</h1>\\n\\n## Use          | Tool
            '## Introduction\\nWords'                       | care guide
            '# Introduction\\n# Tools'                      | care guide
            ---\\nA page that opens with a rule.\\n\\n---\\n | care guide
            """)
    void theTitleIsTheOneTopHeadingOrTheName(String markdown, String title) {
        assertThat(read("docs/care_guide.md", markdown.replace("\\n", "\n")).title())
                .isEqualTo(title);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Item,Note,Price\nBell,\"two\nlines\",\"1,5\"\n",
                "Item;Note;Price;\r\nBell;two lines;1,5;\r\n;;;\r\n",
                "sep=|\nItem|Note|Price\n\nBell|two lines|1,5",
                "Item\tNote\tPrice\nBell\ttwo lines\t1,5"
            })
    void aCsvIsATableWhateverPartsItsCells(String csv) {
        assertThat(read("a.csv", csv).text())
                .isEqualTo("| Item | Note | Price |\n| --- | --- | --- |\n| Bell | two lines | 1,5 |");
    }

    @Test
    void aTitleAboveATableIsItsCaptionAndASecondTableHasItsOwnHeader() {
        assertThat(read("a.csv", "Stock in March\n\nItem,Count\nBell,3\n\nCity,Shops\nLima,2\n")
                        .text())
                .isEqualTo("""
                Stock in March

                | Item | Count |
                | --- | --- |
                | Bell | 3 |

                | City | Shops |
                | --- | --- |
                | Lima | 2 |""");
    }

    @Test
    void remarksAboveAHeaderAreNotTheHeader() {
        assertThat(read("a.csv", "Report date:,4 March\nItem,Cost,Price\nBell,3,4\n")
                        .text())
                .startsWith("Report date: 4 March\n\n| Item | Cost | Price |");
    }

    @Test
    void aPagesStyleSheetRaisesStrikesAndShows() {
        String page = """
        <html><style>.note { vertical-align: super } .was { text-decoration: line-through } .row { display: flex }
        .wide, .answer { display: none } @media (min-width: 600px) { .wide { display: block } } .open .answer { display: block }</style>
        <p>$25<span class=note>1</span> <span class=was>50</span>45<p class=row><span>12</span><span>30</span>
        <p class=wide>On a desk<p class=answer>After a click""";

        assertThat(read("a.html", page).text()).isEqualTo("$25¹ ~~50~~ 45\n\n12 30\n\nOn a desk\n\nAfter a click");
    }

    @Test
    void aSmallerTextThatIsMovedOffItsBaselineIsAnExponentOrASubscript() {
        String page = """
                <html><style>.up { font-size: 0.8em; position: relative; top: -0.33em; vertical-align: baseline }
                .down { font-size: 0.8em; position: relative; top: 0.08em } .nudged { font-size: .65em; position: relative; top: -.1em }</style>
                <p>10<span class=up>6</span> kg of CO<span class=down>2</span> in <span class=nudged>5</span> years""";

        assertThat(read("a.html", page).text()).isEqualTo("10⁶ kg of CO₂ in 5 years");
    }

    @Test
    void aBookIsReadInTheOrderOfItsSpine() throws IOException {
        byte[] book = Samples.zip(
                "mimetype", "application/epub+zip",
                "META-INF/container.xml", "<container><rootfile full-path='book/index.opf'/></container>",
                "book/index.opf", """
                        <package><title>Riding</title><item id='b' href='b%20b.xhtml' media-type='application/xhtml+xml'/>
                        <item id='a' href='../a.xhtml' media-type='application/xhtml+xml'/><itemref idref='a'/><itemref idref='b'/></package>""",
                "book/b b.xhtml", "<html><head><title/></head><body><p>Then ride.</p></body></html>",
                "a.xhtml", "<html><body><h1>Start</h1></body></html>");

        assertThat(read("a.epub", book)).isEqualTo(new Text("# Start\n\nThen ride.", "Riding", List.of()));
    }
}
