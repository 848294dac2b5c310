package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.read;
import static dev.lastro.text.extraction.Parsing.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import java.awt.Color;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.poi.sl.usermodel.AutoShape;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.SlideShow;
import org.apache.poi.sl.usermodel.SlideShowFactory;
import org.apache.poi.sl.usermodel.TextBox;
import org.apache.poi.ss.usermodel.CellPropertyType;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.RichTextString;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetConditionalFormatting;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** White text is left out on the bare page, and kept wherever a colour may lie behind it. */
class WhiteTextTest {

    private static final String RTF = """
            {\\rtf1{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue128;}
            \\pard Refunds {\\cf1 are banned }take a week\\par
            \\pard\\cbpat2\\cf1 Fees\\par
            \\pard Unseen\\par\\plain{\\highlight2\\cf1 New}\\par%s}""";

    @Test
    void inAnOldWordFile() throws IOException {
        try (InputStream file = getClass().getResourceAsStream("white.doc")) {
            assertLeftOut(read("a.doc", file.readAllBytes()), "Refunds take a week\n\nFees\n\nNew\n\nValid until 2031");
        }
    }

    @Test
    void inRtf() {
        assertLeftOut(read("a.rtf", RTF.formatted("")), "Refunds take a week\n\nFees\n\nNew");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\\shp{\\*\\shpinst\\shpfblwtxt1}}",
                "{\\*\\background{\\shp}}",
                "{\\header{\\shp{\\*\\shpinst}}}"
            })
    void rtfKeepsItOverAShapeOrAPageColour(String backdrop) {
        assertThat(read("a.rtf", RTF.formatted(backdrop)).text()).contains("are banned", "Unseen");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void inAWorkbook(boolean isXlsx) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
            Sheet sheet = Samples.sheet(workbook, "Prices", List.of("Zone", "Fee", "Late"), List.of("", 40, 7));
            Font white = workbook.createFont();
            white.setColor(IndexedColors.WHITE.getIndex());
            CellStyle banner = bannerIn(workbook, white);
            sheet.getRow(0).forEach(cell -> cell.setCellStyle(banner));
            RichTextString partly = workbook.getCreationHelper().createRichTextString("North is closed");
            partly.applyFont(5, partly.length(), white);
            sheet.getRow(1).getCell(0).setCellValue(partly);
            CellUtil.setFont(sheet.getRow(1).getCell(1), white);
            CellUtil.setFont(sheet.getRow(1).getCell(2), white);
            SheetConditionalFormatting rules = sheet.getSheetConditionalFormatting();
            rules.addConditionalFormatting(
                    new CellRangeAddress[] {CellRangeAddress.valueOf("C2")},
                    rules.createConditionalFormattingRule("C2>5"));

            assertLeftOut(
                    read("prices", Samples.bytes(workbook::write)),
                    "# Prices\n\n| Zone | Fee | Late |\n| --- | --- | --- |\n| North |  | 7 |");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorkbooksNumberFormatOverrulesItsFont(boolean isXlsx) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
            Row row = Samples.sheet(workbook, "Prices", List.of(41, "Unseen", "Gone", 42, -43))
                    .getRow(0);
            List<String> formats = List.of("[White]0", "[White]@", ";;;", "0;[Red]-0", "0;[Red]-0");
            row.forEach(cell -> CellUtil.setCellStyleProperty(
                    cell,
                    CellPropertyType.DATA_FORMAT,
                    workbook.createDataFormat().getFormat(formats.get(cell.getColumnIndex()))));
            Font white = workbook.createFont();
            white.setColor(IndexedColors.WHITE.getIndex());
            List.of(3, 4).forEach(column -> CellUtil.setFont(row.getCell(column), white));

            assertLeftOut(read("prices", Samples.bytes(workbook::write)), "# Prices\n\n-43");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorkbookKeepsWordsThatRunOverOntoAFill(boolean isXlsx) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
            Sheet sheet = Samples.sheet(workbook, "Prices", List.of("Fees", "", 40, "Unseen", "Late", "", "Zones"));
            Font white = workbook.createFont();
            white.setColor(IndexedColors.WHITE.getIndex());
            sheet.getRow(0).forEach(cell -> CellUtil.setFont(cell, white));
            CellStyle banner = bannerIn(workbook, white);
            List.of(1, 4, 5).forEach(column -> sheet.getRow(0).getCell(column).setCellStyle(banner));

            assertThat(read("prices", Samples.bytes(workbook::write)).text())
                    .contains("Fees", "Late", "Zones")
                    .doesNotContain("40", "Unseen");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void soItDoesOntoAFilledRowOrColumn(boolean isXlsx) throws IOException {
        try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
            Sheet sheet = Samples.sheet(
                    workbook, "Prices", List.of("Fees"), List.of("Unseen"), List.of("Fees for all the zones"));
            Font white = workbook.createFont();
            white.setColor(IndexedColors.WHITE.getIndex());
            sheet.forEach(row -> CellUtil.setFont(row.getCell(0), white));
            sheet.getRow(0).setRowStyle(bannerIn(workbook, white));
            sheet.setDefaultColumnStyle(3, bannerIn(workbook, white));

            assertLeftOut(read("prices", Samples.bytes(workbook::write)), "# Prices\n\nFees\n\nFees for all the zones");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onASlide(boolean isPptx) throws IOException {
        try (SlideShow<?, ?> show = SlideShowFactory.create(isPptx)) {
            Slide<?, ?> slide = show.createSlide();
            AutoShape<?, ?> band = slide.createAutoShape();
            band.setAnchor(new Rectangle(0, 0, 700, 100));
            band.setFillColor(Color.BLUE);
            writeInWhite(slide, "Fees", 20);
            writeInWhite(slide, "Unseen", 300);

            assertLeftOut(read("talk", Samples.bytes(show::write)), "Fees");
        }
    }

    @Test
    void aSlideKeepsItOnItsMastersColour() throws IOException {
        try (XMLSlideShow show = new XMLSlideShow()) {
            show.getSlideMasters().getFirst().getBackground().setFillColor(Color.BLACK);
            writeInWhite(show.createSlide(), "Fees", 20);

            assertThat(read("talk", Samples.bytes(show::write)).text()).isEqualTo("Fees");
        }
    }

    @Test
    void inHtmlThatHasNoOtherSourceOfColour() {
        String page = """
                <html><p>Refunds <span style='color: #FFF'>are <b>banned</b></span> take a week
                <div style='background: navy'><font color=white>Fees</font></div>
                <svg><text fill=#fff>Drawn</text></svg>
                <p style='color:white'>Unseen <a href=/new>New</a></p>""";

        assertLeftOut(read("a.html", page), "Refunds take a week\n\nFees\n\nNew");
        assertThat(read("a.html", page + "<link rel=stylesheet href=dark.css>").text())
                .contains("are banned", "Unseen");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<div style='background:transparent url(hero.jpg)'><p style='color:#fff'>Sale",
                "<svg><rect width=90 height=20 /><text fill=white>Sale</text></svg>",
                "<svg><text style='color:#fff'>Sale</text></svg>",
                "<font color=white style='color:#000'>Sale",
                "<p style='color:#fff;color:#333'>Sale",
                "<img src=hero.jpg><p style='color:#fff;margin-top:-150px'>Sale",
                "<style>p{color:#000 !important}</style><p style='color:#fff'>Sale",
                "<img src=hero.jpg><p style='color:#fff;margin-top:-.9in'>Sale",
                "<img src=hero.jpg><p style='color:#fff;transform:translateY(-150px)'>Sale",
                "<style>p{color:#000 ! IMPORTANT}</style><p style='color:#fff'>Sale",
                "<style>p{color:#333}</style><div style='color:#fff'><p>Sale",
                "<body style='color:#fff;color-scheme:dark'>Sale"
            })
    void htmlKeepsWhatOnlySeemsWhiteOnWhite(String page) {
        assertThat(read("a.html", "<html>" + page).text()).isEqualTo("Sale");
    }

    private static CellStyle bannerIn(Workbook workbook, Font font) {
        CellStyle banner = workbook.createCellStyle();
        banner.setFont(font);
        banner.setFillPattern(FillPatternType.SOLID_FOREGROUND);
        banner.setFillForegroundColor(IndexedColors.DARK_BLUE.getIndex());
        return banner;
    }

    private static void writeInWhite(Slide<?, ?> slide, String text, int top) {
        TextBox<?, ?> box = slide.createTextBox();
        box.setAnchor(new Rectangle(50, top, 200, 50));
        box.setText(text).setFontColor(Color.WHITE);
    }

    static void assertLeftOut(Text read, String rest) {
        assertThat(read.text()).isEqualTo(rest);
        assertThat(warnings(read)).containsExactly(Unread.Kind.HIDDEN_SKIPPED);
    }
}
