package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Text;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PdfFilesTest {
    private final DrawnPdf pdf = new DrawnPdf();

    @Test
    void pagesKeepTheirNumbersAndBrokenWordsAreMended() throws IOException {
        byte[] restricted = Samples.pdf(
                "",
                "Refunds take thir-\nty days from a third-\nparty shop, code AB-\n12 to\narrive.\nBell 12\nPump 30",
                "",
                "Third");

        assertThat(read("a.pdf", restricted).text())
                .isEqualTo(
                        "Refunds take thirty days from a third-party shop, code AB-12 to arrive.\nBell 12\nPump 30\f\fThird");
    }

    @Test
    void columnsAreReadInTurnUnderTheirHeadings() throws IOException {
        pdf.text(
                        320,
                        160,
                        "shop will check it within a week, and then\nsend the money back to the card that was\nused for paying, whoever owns it now.\nNo reason has to be given for any return.")
                .text(72, 136, "B", 10, "Returns")
                .text(
                        72,
                        160,
                        "Any bicycle can be brought back for thirty days\nif it is clean and has all of its parts on it. Please\nbring the receipt as well as the box in which it\ncame to you, or a photograph of them both. The")
                .text(72, 100, "B", 20, "The shop's terms");

        Text read = read("a.pdf", pdf.bytes());

        assertThat(read.title()).isEqualTo("The shop's terms");
        assertThat(read.text())
                .startsWith("# The shop's terms\n\n## Returns\n\nAny bicycle")
                .contains("them both. The shop will check it");
    }

    @Test
    void aRuledTableHasItsSpansAndItsWrappedCells() throws IOException {
        pdf.row(215, "Zone|Small|Large").row(235, "North|5|6").row(255, "|only on\nSundays|7");
        IntStream.of(70, 190, 310, 430).forEach(x -> pdf.line(x, 200, x, 275));
        IntStream.of(200, 220, 275).forEach(y -> pdf.line(70, y, 430, y));
        pdf.line(190, 240, 430, 240);

        assertThat(read("a.pdf", pdf.bytes()).text()).isEqualTo("""
                | Zone | Small | Large |
                | --- | --- | --- |
                | North | 5 | 6 |
                | North | only on Sundays | 7 |""");
    }

    @Test
    void aTableWithNoLinesKeepsItsBlanksAndItsHeaderOverPages() throws IOException {
        pdf.row(200, "Zone|Small|Large")
                .row(216, "North||6")
                .row(232, "South|3|")
                .nextPage()
                .row(200, "East||2")
                .row(232, "Hill||5")
                .row(216, "West||4");

        assertThat(read("a.pdf", pdf.bytes()).text()).isEqualTo("""
                | Zone | Small | Large |
                | --- | --- | --- |
                | North |  | 6 |
                | South | 3 |  |\f\
                | Zone | Small | Large |
                | --- | --- | --- |
                | East |  | 2 |
                | West |  | 4 |
                | Hill |  | 5 |""");
    }

    @Test
    void runningHeadersAndPageNumbersGo() throws IOException {
        List<String> parts = List.of("Bells", "Pumps", "Lamps");
        parts.forEach(part -> pdf.text(72, 40, "Handbook, edition 4")
                .text(72, 90, part + " are sold here.")
                .text(300, 760, "Page " + (parts.indexOf(part) + 1))
                .nextPage());

        assertThat(read("a.pdf", pdf.bytes()).text())
                .isEqualTo("Bells are sold here.\fPumps are sold here.\fLamps are sold here.\f");
    }

    @Test
    void aValueInAMarginIsNoRunningHeader() throws IOException {
        IntStream.rangeClosed(1, 3)
                .forEach(page -> pdf.text(72, 40, "B", 10, "Step " + page)
                        .text(72, 300, "Words.")
                        .text(72, 750, "Total due")
                        .text(500, 750, "" + 450 * page)
                        .nextPage());

        assertThat(read("a.pdf", pdf.bytes()).text()).contains("Step 2", "Step 3", "Total due 450", "Total due 1350");
    }

    @Test
    void whatIsBlackedOutOrTypedOverIsGoneAndWhatIsStruckIsMarked() throws IOException {
        pdf.text(72, 200, "Salary")
                .text(105, 200, "9000")
                .operators("104 588 30 14 re f")
                .text(72, 230, "Old price")
                .operators("q 1 g 70 558 60 14 re f Q")
                .text(72, 230, "New price")
                .text(72, 260, "40")
                .line(72, 257, 83, 257)
                .text(87, 260, "35");

        assertThat(read("a.pdf", pdf.bytes()).text().replaceAll("\n+", "/")).isEqualTo("Salary/New price/~~40~~ 35");
    }

    @Test
    void theWordsAreThoseThatAReaderSees() throws IOException {
        pdf.text(72, 200, "Twice")
                .text(72.3, 200, "Twice")
                .operators("BT /R 10 Tf 72 560 Td (A fee of $25) Tj /R 6 Tf 4 Ts (1) Tj 0 Ts ET")
                .text(72, 264, "T", 10, "An ordered set of discrete te")
                .text(184.4, 264, "T", 10, "rms")
                .operators("q 1 g")
                .text(72, 300, "White on white")
                .operators("Q q 3 Tr")
                .text(72, 330, "Invisible")
                .operators("Q")
                .text(-300, 360, "Off the page")
                .operators("q 70 385 200 20 re f 1 g")
                .text(72, 400, "White on black")
                .operators("Q")
                .nextPage()
                .operators("0 1 -1 0 700 0 cm")
                .text(72, 200, "On its side");

        assertThat(read("a.pdf", pdf.bytes()).text().replaceAll("\n+", "/"))
                .isEqualTo("Twice/A fee of $25¹/An ordered set of discrete terms/White on black\fOn its side");
    }

    @Test
    void rowsWithNoLinesBetweenThemStayApart() throws IOException {
        pdf.row(215, "Zone|Carrier|Day")
                .row(235, "North|Van|Monday")
                .row(250, "South|Bike|Friday")
                .row(265, "East|Post|Sunday");
        IntStream.of(70, 190, 310, 430).forEach(x -> pdf.line(x, 200, x, 275));
        IntStream.of(200, 220, 275).forEach(y -> pdf.line(70, y, 430, y));

        assertThat(read("a.pdf", pdf.bytes()).text()).contains("| South | Bike | Friday |");
    }

    @Test
    void theFirstOfSomeNumberedLinesIsNoPageNumber() throws IOException {
        pdf.text(72, 50, "1")
                .text(200, 50, "IN THE COURT OF APPEAL")
                .text(72, 74, "2")
                .text(130, 74, "The parties agree.");
        pdf.text(72, 300, "So it is ordered.");

        assertThat(read("a.pdf", pdf.bytes()).text()).contains("IN THE COURT OF APPEAL");
    }
}
