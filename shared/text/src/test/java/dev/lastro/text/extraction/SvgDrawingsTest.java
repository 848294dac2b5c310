package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.Parsing.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.document.Unread;
import org.junit.jupiter.api.Test;

class SvgDrawingsTest {

    @Test
    void aDrawingGivesTheLabelsThatItShows() {
        String page = """
                <html><p>Orders <svg><title>Arrow</title><path d='M0 0'/></svg>go this way:</p>
                <svg><defs><text id=spare>Unused</text></defs><desc>Made with an editor</desc>Stray
                <text><tspan x=0>Pay</tspan><tspan x=0 dy=12>by card</tspan></text><text display=none>Draft</text>
                <switch><foreignObject><div>Pack</div></foreignObject><text>Pa...</text></switch>
                <switch><foreignObject requiredExtensions=editor>Layers</foreignObject><text>Ship</text></switch>
                <switch><g/><text>Cannot display</text></switch><g fill=none><text>Clear <tspan fill=red>Done</tspan></text></g>
                <text>10<tspan baseline-shift=super>6</tspan></text><text style='fill-opacity: 0.0'>Faint</text>
                <text><tspan x=0 y=1>k</tspan> <tspan x=6 y=1>g</tspan></text></svg>""";

        assertThat(read("a.html", page).text())
                .isEqualTo("Orders go this way:\n\nPay by card\n\nPack\n\nShip\nDone\n10⁶\nkg");
    }

    @Test
    void anIconPartsNoSentenceAndALargeDrawingWithoutLabelsIsReported() {
        String page = """
                <html><p>It is not <svg aria-hidden=true><text>i</text></svg>refundable.</p>
                <table><tr><th>Plan<th>Backups<tr><td>Pro<td><svg><title>Included</title><style>a{}</style></svg></table>""";

        assertThat(read("a.html", page).text())
                .startsWith("It is not refundable.")
                .endsWith("| Pro | Included |");
        assertThat(warnings(read("a.html", page))).isEmpty();
        assertThat(warnings(read("a.html", page + "<svg width=400pt height=300pt><path d='M0 0'/></svg>")))
                .containsExactly(Unread.Kind.PICTURE_UNREAD);
    }

    @Test
    void aScriptThatClosesItselfDoesNotTakeTheRestOfThePage() {
        String drawing = """
                <html><svg><script href='tips.js' /><script><![CDATA[ if (a<b) show('<text>Tip</text>') ]]></script>
                <text>Sales</text></svg><p>They rose.""";
        String xhtml = """
                <html xmlns="http://www.w3.org/1999/xhtml">
                <head><title/><script src="a.js"/></head><body><div hidden=""/><p>They rose.</p></body></html>""";

        assertThat(read("a.html", drawing).text()).isEqualTo("Sales\n\nThey rose.");
        assertThat(read("a.xhtml", xhtml).text()).isEqualTo("They rose.");
    }

    @Test
    void exponentsAndSubscriptsStayWithTheirWordsHoweverTheyArePlaced() {
        String page = """
                <html><svg><g font-size=12>
                <text><tspan>10</tspan><tspan font-size=9.6 dy=-6px>3</tspan><tspan dy=6>, or more</tspan></text>
                <text>CO<tspan style='font-size:70%' dy=0.3em>2</tspan><tspan dy=-0.21em></tspan> level</text>
                <text>2<tspan baseline-shift=30%>8</tspan><tspan x=0 dy=14 font-size=8>in small print</tspan></text>
                <text> <tspan x=0 y=0>1</tspan> <tspan x=6 y=0>0</tspan> <tspan x=22 y=0> </tspan> <tspan x=26 y=0>g</tspan>
                <tspan x=12 y=-4 style='font: 7px serif'>−</tspan> <tspan x=17 y=-4 style='font: 7px serif'>2</tspan></text>
                <text x=0 y=9>m</text><text x=11 y=9 baseline-shift=super>3</text><text x=18 y=9> of H</text>
                <text x=46 y=9 baseline-shift=sub>2</text><text x=53 y=9>O</text><text x=0 y=30>Next</text></g></svg>""";

        assertThat(read("a.html", page).text().lines())
                .containsExactly("10³, or more", "CO₂ level", "2⁸ in small print", "10⁻² g", "m³ of H₂O", "Next");
    }

    @Test
    void scriptsThatMeetAreNotReadAsOneNumber() {
        String page = """
                <html><svg><g font-size=12>
                <text>10<tspan font-size=9.6 dy=-6>2</tspan><tspan font-size=7.7 dy=-4.8>3</tspan><tspan dy=10.8> + 5</tspan></text>
                <text>125<tspan font-size=9.6 dy=-6>+12</tspan><tspan dy=9.6>-34</tspan><tspan dy=-3.6> GeV</tspan></text>
                <text><tspan x=0 y=0>5</tspan><tspan x=8 y=-5 font-size=8>1</tspan><tspan x=13 y=-5 font-size=8>2</tspan>
                <tspan x=8 y=3 font-size=8>3</tspan><tspan x=13 y=3 font-size=8>4</tspan></text>
                <text x=0 y=9>10</text><text x=15 y=9 baseline-shift=super>3</text>
                <text x=29 y=9 baseline-shift=super>14</text><text x=44 y=9>C</text>
                <text>Revenue<tspan font-size=8 dy=14>2024</tspan></text></g></svg>""";

        assertThat(read("a.html", page).text().lines())
                .containsExactly("10^(2^3) + 5", "125⁺¹²₋₃₄ GeV", "5¹²₃₄", "10³", "¹⁴C", "Revenue 2024");
    }

    @Test
    void lettersThatAreWrittenFontByFontAreReadInTheirPlaces() {
        String page = """
                <html><svg><text><tspan x=9 y=0>=</tspan><tspan x=18 y=0>5</tspan><tspan x=27 y=0>K</tspan>
                <tspan x=0 y=0 font-style=italic>B</tspan></text></svg>""";

        assertThat(read("a.html", page).text()).isEqualTo("B=5K");
    }

    @Test
    void aLabelFarOffItsDrawingIsLeftOut() {
        String page = """
                <html><svg viewBox='5000 5000 100 100'><text x=5010 y=5020>Pay</text><text>Origin</text>
                <g transform='translate(5000,5000) scale(.01)'><text x=9000 y=9e3>Pack</text></g>
                <g transform='translate(-9999)'><text x=5010 y=5020>Moved away</text></g>
                <text><tspan x=5010 y=5020>Ship</tspan></text><text x=50% y=50%>Centred</text></svg>
                <p><svg width=100%><text x=-9999 y=9>Left</text><text x=1800 y=9>Wide</text></svg>
                <p><svg width=200 height=50><text x=800>Overflows</text><svg x=-9000><text>Inner</text></svg><text y=4000>Below</text></svg>""";

        assertThat(read("a.html", page).text().split("\\s+"))
                .containsExactly("Pay", "Pack", "Ship", "Centred", "Wide", "Overflows");
        assertThat(warnings(read("a.html", page))).containsExactly(Unread.Kind.HIDDEN_SKIPPED);
    }

    @Test
    void aLabelIsReadWhereverItIsUsed() {
        String page = """
                <html><svg style='display:none'><symbol id=paid><text>Paid</text></symbol>
                <defs><text id=spare>Unused</text><g id=stamp><use href=#paid /></g></defs></svg>
                <p>One: <svg><use xlink:href=#paid /><use href=#gone /></svg>
                <p>Two: <svg><use href=#stamp /><g id=ring><text>Once</text><use href=#ring /></g></svg>""";

        assertThat(read("a.html", page).text()).isEqualTo("One: Paid\n\nTwo: Paid\nOnce");
        assertThat(warnings(read("a.html", page))).isEmpty();
    }

    @Test
    void aUsedLabelLiesWhereItsUsePutsIt() {
        String page = """
                <html><svg viewBox='5000 5000 100 100'><defs><text id=near>Near</text><text id=far x=5010 y=5020>Far</text></defs>
                <use href=#near x=5010 y=5020 /><use href=#far x=-9000 /></svg>""";

        assertThat(read("a.html", page).text()).isEqualTo("Near");
    }

    @Test
    void referencesThatMultiplyAreCutOffAndReported() {
        StringBuilder page = new StringBuilder("<html><p>Plan<svg><defs><text id=g0>Leaf</text>");
        for (int level = 1; level <= 30; level++) {
            page.append("<g id=g%d>%s</g>"
                    .formatted(level, "<use href=#g%d />".formatted(level - 1).repeat(4)));
        }

        Extraction.Text text = read("a.html", page + "</defs><use href=#g30 /></svg>");

        assertThat(text.text()).isEqualTo("Plan");
        assertThat(warnings(text)).containsExactly(Unread.Kind.PICTURE_UNREAD);
    }
}
