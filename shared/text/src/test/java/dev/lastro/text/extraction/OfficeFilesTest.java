package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.Parsing.warnings;
import static dev.lastro.text.extraction.Parsing.withNotes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.poi.sl.usermodel.PictureData.PictureType;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.SlideShow;
import org.apache.poi.sl.usermodel.SlideShowFactory;
import org.apache.poi.sl.usermodel.TextBox;
import org.apache.poi.ss.usermodel.CellPropertyType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xslf.usermodel.SlideLayout;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfficeFilesTest {
    private static final String FEES = """
            | Zone | Small | Large |
            | --- | --- | --- |
            | North | 5 | 5 |
            | North |  | 7 |""";

    @Test
    void aWordFileKeepsHeadingsNumbersAndFootnotesAndLosesWhatIsHidden() throws IOException {
        String item =
                "<w:p><w:pPr><w:numPr><w:ilvl w:val='%d'/><w:numId w:val='1'/></w:numPr></w:pPr><w:r><w:t>%s</w:t></w:r></w:p>";
        byte[] word =
                Samples.word("""
                <w:p><w:pPr><w:pStyle w:val='Ttulo1'/></w:pPr><w:r><w:t>Prices</w:t></w:r></w:p>
                <w:p><w:r><w:t># A bell is $25</w:t></w:r><w:r><w:footnoteReference w:id='7'/></w:r>
                <w:r><w:rPr><w:vanish/></w:rPr><w:t>, or less</w:t></w:r><w:del><w:r><w:delText> each</w:delText></w:r></w:del>
                <w:r><w:t xml:space='preserve'> for 10</w:t></w:r><w:r><w:rPr><w:vertAlign w:val='superscript'/></w:rPr><w:t>6</w:t></w:r>
                <w:ins><w:r><w:t xml:space='preserve'> rings</w:t></w:r></w:ins><w:r><w:commentReference w:id='1'/></w:r></w:p>""" + item.formatted(0, "Pay") + item.formatted(1, "In cash") + item.formatted(0, "Ring"));

        assertThat(read("no extension", word)).isEqualTo(new Text("""
                # Prices

                \\# A bell is $25¹ for 10⁶ rings

                ¹ With tax

                4. Pay
                  4.a) In cash
                5. Ring""", "Prices", List.of()));
        assertThat(withNotes("a.docx", word)).contains("Note: Too dear");
    }

    @Test
    void spansAndBlanksKeepEachCellInItsColumnInWordAndRtf() throws IOException {
        String cell = "<w:tc><w:tcPr>%s</w:tcPr><w:p><w:r><w:t>%s</w:t></w:r></w:p></w:tc>";
        byte[] word = Samples.word(("<w:tbl><w:tr>" + cell.repeat(3) + "</w:tr><w:tr>" + cell.repeat(2)
                        + "</w:tr><w:tr>" + cell.repeat(3) + "</w:tr></w:tbl>")
                .formatted(
                        "",
                        "Zone",
                        "",
                        "Small",
                        "",
                        "Large",
                        "<w:vMerge w:val='restart'/>",
                        "North",
                        "<w:gridSpan w:val='2'/>",
                        "5",
                        "<w:vMerge/>",
                        "",
                        "",
                        "",
                        "",
                        "7"));
        String rtf = """
                {\\rtf1\\ansi{\\fonttbl{\\f1\\fcharset238 Arial;}}Caf\\'e9 {\\f1 \\'b3}{\\v secret} \\u8364?9{\\super 2}\\par
                \\trowd\\cellx900\\cellx1800\\cellx2700\\pard\\intbl Zone\\cell Small\\cell Large\\cell\\row
                \\trowd\\clvmgf\\cellx900\\cellx2700\\pard\\intbl North\\cell 5\\cell\\row
                \\trowd\\clvmrg\\cellx900\\cellx1800\\cellx2700\\pard\\intbl \\cell\\cell 7\\cell\\row\\pard End}""";

        assertThat(read("a.docx", word).text()).isEqualTo(FEES);
        assertThat(read("a.doc", rtf).text()).isEqualTo("Café ł €9²\n\n" + FEES + "\n\nEnd");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorkbookShowsItsVisibleCellsTheSameEverywhere(boolean isXlsx) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
            Sheet fees = Samples.sheet(
                    workbook,
                    "Fees",
                    List.of("Zone", "Small", "Large", "Cost"),
                    List.of("North", 5, "", 1),
                    List.of("Secret", 1, 1),
                    List.of("", "", 7));
            fees.addMergedRegion(CellRangeAddress.valueOf("A2:A4"));
            fees.addMergedRegion(CellRangeAddress.valueOf("B2:C2"));
            fees.setColumnHidden(3, true);
            fees.getRow(2).setZeroHeight(true);
            fees.getHeader().setCenter("&A page &P");
            Samples.sheet(workbook, "Salaries", List.of("Chief", 9));
            workbook.setSheetHidden(1, true);
            Row values = Samples.sheet(
                            workbook,
                            "Values",
                            List.of(LocalDate.of(1931, 3, 4), LocalDate.of(2031, 3, 4), 1234.5, 7891000315507L))
                    .getRow(0);
            List<String> formats = List.of("m/d/yy", "d-mmm-yy", "#,##0.00", "General");
            values.forEach(cell -> CellUtil.setCellStyleProperty(
                    cell,
                    CellPropertyType.DATA_FORMAT,
                    workbook.createDataFormat().getFormat(formats.get(cell.getColumnIndex()))));

            Text read = read("stock.xls", Samples.bytes(workbook::write));

            assertThat(read.text())
                    .startsWith("# Fees\n\n" + FEES
                            + "\f# Values\n\n| 1931-03-04 | 2031-03-04 | 1,234.50 | 7891000315507 |");
            assertThat(read.title()).isEqualTo("stock");
            assertThat(warnings(read)).containsOnly(Unread.Kind.HIDDEN_SKIPPED).hasSize(2);
        }
    }

    @Test
    void wordsSymbolsAndCheckboxesAreRead() throws IOException {
        assertThat(read("a.docx", Samples.word("""
        <w:p><w:r><w:fldChar><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>
        <w:r><w:sym w:font='Symbol' w:char='F0B3'/><w:t>5</w:t><w:sym w:font='Symbol' w:char='F06D'/><w:t>g</w:t></w:r></w:p>""")).text()).isEqualTo("☒ ≥5μg");
    }

    @Test
    void slidesArePagesWithoutTheirNotesOrHiddenOnes() throws IOException {
        try (XMLSlideShow show = new XMLSlideShow()) {
            XSLFSlide first = show.createSlide(show.getSlideMasters().getFirst().getLayout(SlideLayout.TITLE_ONLY));
            first.getPlaceholder(0).setText("Fees");
            XSLFTable table = first.createTable(3, 3);
            List<String> cells = List.of("Zone", "Small", "Large", "North", "5", "", "", "", "7");
            IntStream.range(0, 9)
                    .forEach(cell -> table.getCell(cell / 3, cell % 3).setText(cells.get(cell)));
            table.mergeCells(1, 2, 0, 0);
            table.mergeCells(1, 1, 1, 2);
            show.getNotesSlide(first).createTextBox().setText("Do not name the discount");
            XSLFSlide draft = show.createSlide();
            draft.createTextBox().setText("Draft");
            draft.setHidden(true);
            show.createSlide().createTextBox().setText("Third");
            byte[] slides = Samples.bytes(show::write);

            assertThat(read("a.pptx", slides).text()).isEqualTo("# Fees\n\n" + FEES + "\f\fThird");
            assertThat(withNotes("a.pptx", slides)).contains("Do not name the discount");
        }
    }

    @Test
    void openDocumentRepeatsCellsAndCountsItsLists() throws IOException {
        String styles = """
                <t:style t:name='up'><t:text-properties t:text-position='super 58%'/></t:style>
                <t:style t:name='off'><t:table-properties t:display='false'/></t:style>
                <t:list-style t:name='roman'><t:list-level-style-number t:level='1' t:num-format='i' t:num-suffix=')'/></t:list-style>""";
        String text = """
                <t:tracked-changes><t:p>Old</t:p></t:tracked-changes><t:h t:outline-level='2'>Care</t:h><t:list t:style-name='roman'>
                <t:list-item><t:p>Oil</t:p></t:list-item><t:list-item><t:p>$3<t:span t:style-name='up'>1</t:span></t:p></t:list-item></t:list>""";
        String sheets = """
                <t:table t:name='Fees'><t:table-row>%sZone%s%1$sSmall%2$s%1$sLarge%2$s</t:table-row>
                <t:table-row><t:table-cell t:number-rows-spanned='2'><t:p>North%2$s<t:table-cell t:number-columns-repeated='2'><t:p>5%2$s</t:table-row>
                <t:table-row><t:covered-table-cell/><t:table-cell/>%1$s7%2$s<t:table-cell t:number-columns-repeated='16000'/></t:table-row>
                <t:table-row t:number-rows-repeated='1000000'><t:table-cell/></t:table-row></t:table>
                <t:table t:name='Secret' t:style-name='off'><t:table-row>%1$sPay%2$s</t:table-row></t:table>""".formatted("<t:table-cell><t:p>", "</t:p></t:table-cell>");
        String slides = """
                <t:page><t:frame t:class='title'><t:p>One</t:p></t:frame><t:notes><t:p>Smile</t:p></t:notes></t:page>
                <t:page><t:frame><t:p>Two</t:p></t:frame><t:frame t:class='page-number'><t:p>2</t:p></t:frame></t:page>""";

        assertThat(read("a.odt", Samples.openDocument("text", styles, text)).text())
                .isEqualTo("## Care\n\ni) Oil\nii) $3¹");
        assertThat(read("a.ods", Samples.openDocument("spreadsheet", styles, sheets))
                        .text())
                .isEqualTo("# Fees\n\n" + FEES);
        assertThat(read("a.odp", Samples.openDocument("presentation", styles, slides))
                        .text())
                .isEqualTo("# One\fTwo");
    }

    @Test
    void textBesideAnOpenDocumentSlideIsReported() throws IOException {
        String layout = "<t:page-layout-properties t:page-width='28cm' t:page-height='16cm'/>";
        String box = "<t:frame t:x='%s' t:y='1cm' t:width='5cm' t:height='2cm'><t:p>%s</t:p></t:frame>";
        String slide = ("<t:page>" + box + box + "</t:page>").formatted("-4cm", "Shown", "12in", "Draft");

        Text read = read("a.odp", Samples.openDocument("presentation", layout, slide));

        assertThat(read.text()).isEqualTo("Shown");
        assertThat(warnings(read)).containsExactly(Unread.Kind.HIDDEN_SKIPPED);
    }

    @Test
    void aDropCapStartsItsWordAndWhiteTextCountsOnlyOnAShade() throws IOException {
        Text word = read("a.docx", Samples.word("""
                <w:p><w:pPr><w:framePr w:dropCap='drop'/></w:pPr><w:r><w:t>R</w:t></w:r></w:p>
                <w:p><w:r><w:t>efunds</w:t></w:r><w:r><w:rPr><w:color w:val='FFFFFF'/></w:rPr><w:t> are banned</w:t></w:r></w:p>
                <w:p><w:pPr><w:shd w:fill='000080'/></w:pPr><w:r><w:rPr><w:color w:val='FFFFFF'/></w:rPr><w:t>Fees</w:t></w:r></w:p>
                <w:p><w:r><w:br w:type='page'/></w:r></w:p>
                <w:p><w:r><w:rPr><w:color w:val='FFFFFF'/></w:rPr><w:t>Cover</w:t></w:r></w:p>
                <w:p><w:r><w:drawing><w:anchor behindDoc='1'/></w:drawing></w:r></w:p>"""));

        assertThat(word.text()).isEqualTo("Refunds\n\nFees\n\nCover");
        assertThat(word.warnings()).extracting(Unread::kind).containsExactly(Unread.Kind.HIDDEN_SKIPPED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStruckCellStaysStruck(boolean isXlsx) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
            Sheet fees = Samples.sheet(workbook, "Fees", List.of("Was", "Now"), List.of(40, 35));
            Font struck = workbook.createFont();
            struck.setStrikeout(true);
            CellUtil.setFont(fees.getRow(1).getCell(0), struck);
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            workbook.write(file);

            assertThat(read("fees", file.toByteArray()).text()).endsWith("| ~~40~~ | 35 |");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLargePictureAndTextBesideASlideAreReported(boolean isPptx) throws IOException {
        try (SlideShow<?, ?> show = SlideShowFactory.create(isPptx)) {
            Slide<?, ?> slide = show.createSlide();
            Map.of("Shown", 50, "Draft", -500).forEach((text, left) -> {
                TextBox<?, ?> box = slide.createTextBox();
                box.setText(text);
                box.setAnchor(new Rectangle(left, 50, 200, 50));
            });
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            ImageIO.write(new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB), "png", file);
            slide.createPicture(show.addPicture(file.toByteArray(), PictureType.PNG))
                    .setAnchor(new Rectangle(50, 150, 400, 300));
            file.reset();
            show.write(file);

            Text slides = read("talk", file.toByteArray());

            assertThat(slides.text()).contains("Shown").doesNotContain("Draft");
            assertThat(slides.warnings())
                    .extracting(Unread::kind)
                    .containsExactly(Unread.Kind.HIDDEN_SKIPPED, Unread.Kind.PICTURE_UNREAD);
        }
    }
}
